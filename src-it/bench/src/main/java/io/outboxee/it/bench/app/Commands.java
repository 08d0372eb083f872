package io.outboxee.it.bench.app;

import io.outboxee.ConsumerStatus;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** What the benchmark asks of a node. Each command takes a {@link Work}. */
@Path("/")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class Commands {

  @Resource ManagedThreadFactory threads;
  @Inject OutboxCarrier outbox;
  @Inject PeerCarrier peer;
  @Inject OutboxAdmin admin;
  @Inject Arrivals arrivals;
  @Inject Books books;

  /** Serves them. */
  @ApplicationPath("/")
  public static class Api extends Application {}

  @POST
  @Path("start")
  public void start(Work work) {
    carrier(work).start(work);
  }

  @POST
  @Path("publish")
  public Published publish(Work work) throws InterruptedException, ExecutionException {
    return new Load(work, books, carrier(work)).run(threads);
  }

  @POST
  @Path("calls")
  public long calls(Work work) {
    return arrivals.calls(work.run);
  }

  @POST
  @Path("arrived")
  public Arrived arrived(Work work) {
    return arrivals.take(work.run);
  }

  @POST
  @Path("stop")
  public void stop(Work work) {
    carrier(work).stop(work);
  }

  /** Returns false while a node still has one of the consumers. */
  @POST
  @Path("remove")
  public boolean remove(Work work) {
    List<String> names =
        work.consumers.stream().filter(each -> !each.standing()).map(Consumer::name).toList();
    List<ConsumerStatus> found =
        admin.status().stream().filter(each -> names.contains(each.name())).toList();
    if (found.stream().anyMatch(ConsumerStatus::deployed)) {
      return false;
    }
    found.forEach(each -> admin.remove(each.name()));
    return true;
  }

  @POST
  @Path("idle")
  public boolean idle(Work work) {
    return admin.awaitIdle(Duration.ofMinutes(1));
  }

  @POST
  @Path("pause")
  public void pause(Work work) {
    admin.pause(first(work));
  }

  @POST
  @Path("resume")
  public void resume(Work work) {
    admin.resume(first(work));
  }

  @POST
  @Path("retry")
  public void retry(Work work) {
    admin.retry(first(work), admin.find(Failures.dead(first(work)), 1).get(0).position());
  }

  /** How many events the first consumer has parked or dead. */
  @POST
  @Path("held")
  public long held(Work work) {
    ConsumerStatus status = admin.status(first(work));
    return status.parked() + status.dead();
  }

  @POST
  @Path("status-nanos")
  public long statusNanos(Work work) {
    long begun = System.nanoTime();
    admin.status();
    return System.nanoTime() - begun;
  }

  /** How long the JIT compiler has worked so far. */
  @POST
  @Path("compile-millis")
  public long compileMillis(Work work) {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }

  private Carrier carrier(Work work) {
    return switch (work.contestant) {
      case OUTBOX -> outbox;
      case PEER -> peer;
      case LIMIT -> unused -> books::insertPlainly;
    };
  }

  private static String first(Work work) {
    return work.consumers.get(0).name();
  }
}
