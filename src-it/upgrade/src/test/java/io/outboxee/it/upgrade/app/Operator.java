package io.outboxee.it.upgrade.app;

import io.outboxee.Durable;
import io.outboxee.EventSearch;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.Schemas;
import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import io.outboxee.sse.Streams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;

/** What an operator does. The body of a request is the consumer's name, or the one argument. */
@Path("operator")
@ApplicationScoped
public class Operator {
  @Inject OutboxAdmin admin;
  @Inject Schemas schemas;
  @Inject Streams streams;
  @Inject Subscriptions subscriptions;
  @Inject Effects effects;

  @POST
  @Path("idle")
  public String isIdle() {
    return Boolean.toString(admin.awaitIdle(Duration.ofSeconds(1)));
  }

  /** How many finished events the consumer has saved. */
  @POST
  @Path("delivered")
  public String delivered(String consumer) {
    return Long.toString(admin.status(consumer).delivered());
  }

  @POST
  @Path("pause")
  public void pause(String consumer) {
    admin.pause(consumer);
  }

  @POST
  @Path("resume")
  public void resume(String consumer) {
    admin.resume(consumer);
  }

  @POST
  @Path("retry-dead")
  public void retryDead(String consumer) {
    admin.retry(Failures.dead(consumer));
  }

  /** Makes only the events due that have asked for a long wait. */
  @POST
  @Path("retry-postponed")
  public void retryPostponed(String consumer) {
    List<FailedEvent> retrying = admin.find(Failures.retrying(consumer), 100);
    retrying.stream()
        .filter(failed -> failed.error().contains("RetryLater"))
        .forEach(failed -> admin.retry(consumer, failed.position()));
  }

  @POST
  @Path("discard-dead")
  public String discardDead(String consumer) {
    return Long.toString(admin.discard(Failures.dead(consumer)));
  }

  @POST
  @Path("erase")
  public String erase(String key) {
    return Long.toString(admin.erase(EventSearch.all().key(key)));
  }

  @POST
  @Path("add-schema")
  public void addSchema(String json) {
    schemas.add(Consumers.ORDERS, ShopEvent.Text.TYPE, json, false);
  }

  /** An id from which a stream can resume. */
  @POST
  @Path("position")
  public String position() {
    return streams.position();
  }

  /** Adds a consumer that reads the log from its start. */
  @POST
  @Path("subscribe")
  public void subscribe(String name) {
    subscriptions.subscribe(
        Subscription.of(name, ShopEvent.class).from(Durable.From.OLDEST_RETAINED),
        (event, delivery) -> effects.write(name, event, delivery));
  }
}
