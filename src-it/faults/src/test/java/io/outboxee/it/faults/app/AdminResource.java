package io.outboxee.it.faults.app;

import io.outboxee.ConsumerStatus;
import io.outboxee.FailedEvent;
import io.outboxee.FailureCause;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import io.outboxee.sse.Streams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.time.Duration;
import java.util.List;

/** What an operator can do. */
@Path("admin")
@Produces("application/json")
@ApplicationScoped
public class AdminResource {
  private static final int PAGE = 500;

  @PersistenceContext EntityManager em;
  @Inject OutboxAdmin admin;
  @Inject Subscriptions subscriptions;
  @Inject Streams streams;
  @Inject Script script;

  @POST
  @Path("idle")
  public String isIdle() {
    return String.valueOf(admin.awaitIdle(Duration.ofSeconds(1)));
  }

  @POST
  @Path("clock")
  public String clock() {
    return String.valueOf(System.currentTimeMillis());
  }

  @POST
  @Path("position")
  public String position() {
    return streams.position();
  }

  @POST
  @Path("{consumer}/status")
  public ConsumerStatus status(@PathParam("consumer") String consumer) {
    return admin.status(consumer);
  }

  @POST
  @Path("{consumer}/pause")
  public void pause(@PathParam("consumer") String consumer) {
    admin.pause(consumer);
  }

  @POST
  @Path("{consumer}/resume")
  public void resume(@PathParam("consumer") String consumer) {
    admin.resume(consumer);
  }

  @POST
  @Path("{consumer}/dead")
  public List<FailedEvent> dead(@PathParam("consumer") String consumer) {
    return admin.find(Failures.dead(consumer), PAGE);
  }

  @POST
  @Path("{consumer}/retrying")
  public List<FailedEvent> retrying(@PathParam("consumer") String consumer) {
    return admin.find(Failures.retrying(consumer), PAGE);
  }

  @POST
  @Path("{consumer}/retry")
  public String retry(@PathParam("consumer") String consumer, String position) {
    return String.valueOf(admin.retry(consumer, Long.parseLong(position)));
  }

  @POST
  @Path("{consumer}/discard")
  public String discard(@PathParam("consumer") String consumer, String position) {
    return String.valueOf(admin.discard(consumer, Long.parseLong(position)));
  }

  /** Discards the dead events that wait for a gate, and retries the other dead ones. */
  @POST
  @Path("{consumer}/tend")
  public void tend(@PathParam("consumer") String consumer) {
    for (FailureCause cause : admin.causes(consumer)) {
      if (cause.dead() && cause.summary().endsWith(Script.GATE_IS_SHUT)) {
        admin.discard(cause.failures());
      } else if (cause.dead()) {
        admin.retry(cause.failures());
      }
    }
  }

  /** Adds a consumer of one topic, with no transaction. */
  @POST
  @Path("{consumer}/subscribe-to/{topic}")
  public void subscribeTo(
      @PathParam("consumer") String consumer, @PathParam("topic") String topic) {
    subscriptions.subscribe(
        Subscription.of(consumer, Order.class).topics(topic),
        (order, delivery) -> script.run(consumer, order, delivery, () -> {}));
  }

  /** Adds a transactional consumer. */
  @POST
  @Path("{consumer}/subscribe")
  public void subscribe(@PathParam("consumer") String consumer) {
    subscriptions.subscribe(
        Subscription.of(consumer, Order.class).transactional(),
        (order, delivery) ->
            script.run(
                consumer, order, delivery, () -> em.persist(new Effect(consumer, order.id()))));
  }
}
