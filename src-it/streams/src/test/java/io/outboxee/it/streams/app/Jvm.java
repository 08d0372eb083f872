package io.outboxee.it.streams.app;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Collectors;

@Path("jvm")
@Produces(MediaType.TEXT_PLAIN)
public class Jvm {

  @GET
  @Path("threads")
  public long threads(@QueryParam("named") String prefix) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith(prefix))
        .count();
  }

  /** The ids of the threads that this deployment's hub has started. */
  @GET
  @Path("own")
  public String own() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("outbox-stream") && isOwn(thread))
        .map(thread -> Long.toString(thread.getId()))
        .collect(Collectors.joining(","));
  }

  @GET
  @Path("alive")
  public long alive(@QueryParam("ids") String ids) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> List.of(ids.split(",")).contains(Long.toString(thread.getId())))
        .count();
  }

  /** Mebibytes of heap in use after a collection. */
  @GET
  @Path("heap")
  public long heap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
  }

  private static boolean isOwn(Thread thread) {
    try {
      return Class.forName(Jvm.class.getName(), false, thread.getContextClassLoader()) == Jvm.class;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
