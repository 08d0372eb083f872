package io.outboxee.it.streams.app;

import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.Streams;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.sse.SseBroadcaster;
import jakarta.ws.rs.sse.SseEventSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Code on the hub's threads that leaves things behind, and notes what each call began with. */
@Path("sloppy")
@ApplicationScoped
@Produces(MediaType.TEXT_PLAIN)
public class Sloppy {
  @Inject Streams streams;
  @Inject Outbox outbox;
  @Inject Visit visit;
  @Inject Instance<RequestContextController> controllers;
  @Resource UserTransaction transaction;

  private final Queue<String> beginnings = new ConcurrentLinkedQueue<>();

  @RequestScoped
  public static class Visit {
    private boolean used;

    boolean use() {
      boolean before = used;
      used = true;
      return before;
    }
  }

  @POST
  @Path("listener")
  public void listen(@QueryParam("topic") String topic) {
    streams.subscribe(StreamRequest.of(topic), this::leaveEverything);
  }

  @GET
  @Path("filter")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  public Response filter(@QueryParam("topic") String topic, @QueryParam("leave") String leave) {
    return streams.open(
        StreamRequest.of(topic)
            .filter(
                event -> {
                  noteBeginning();
                  switch (leave) {
                    case "transaction" -> leaveTransaction();
                    case "context" -> leaveContext();
                    default -> leaveThreadChanged();
                  }
                  return true;
                }));
  }

  @GET
  @Path("sink")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  public void sink(@Context SseEventSink sink) {
    SseBroadcaster broadcaster = streams.broadcaster("sloppy-sink");
    for (int i = 0; i < 3; i++) {
      broadcaster.onClose(
          closed -> {
            leaveEverything(null);
            throw new IllegalStateException("Expected by the test");
          });
    }
    broadcaster.register(sink);
    broadcaster.close();
  }

  /** Takes what has been noted. */
  @GET
  @Path("beginnings")
  public String beginnings() {
    var taken = new StringBuilder();
    for (String next; (next = beginnings.poll()) != null; ) {
      taken.append(next).append('\n');
    }
    return taken.toString();
  }

  private void leaveEverything(StreamEvent event) {
    noteBeginning();
    leaveContext();
    leaveTransaction();
    leaveThreadChanged();
  }

  private void leaveContext() {
    controllers.get().activate();
    visit.use();
  }

  private void leaveTransaction() {
    try {
      transaction.begin();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    outbox.publish(Envelope.of(new Tick(0, 0, "never committed")).topic("quiet"));
  }

  private static void leaveThreadChanged() {
    Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
    Thread.currentThread().interrupt();
  }

  private void noteBeginning() {
    List<String> found = new ArrayList<>();
    Thread thread = Thread.currentThread();
    if (thread.isInterrupted()) {
      found.add("interrupt");
    }
    if (thread.getContextClassLoader() == ClassLoader.getPlatformClassLoader()) {
      found.add("class loader");
    }
    if (isInTransaction()) {
      found.add("transaction");
    }
    if (hasUsedContext()) {
      found.add("request context");
    }
    beginnings.add(found.isEmpty() ? "clean" : found.toString());
  }

  private boolean isInTransaction() {
    try {
      return transaction.getStatus() != Status.STATUS_NO_TRANSACTION;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean hasUsedContext() {
    try {
      return visit.use();
    } catch (ContextNotActiveException none) {
      return false;
    }
  }
}
