package io.outboxee.it.telemetry.app;

import io.outboxee.Envelope;
import io.outboxee.Outbox;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;

@Path("orders")
@ApplicationScoped
public class Orders {

  @Inject Outbox outbox;

  @Resource TransactionSynchronizationRegistry transactions;

  /** Publishes in one transaction. */
  @POST
  @Transactional
  public void place(
      @QueryParam("topic") String topic,
      @QueryParam("count") @DefaultValue("1") int count,
      @QueryParam("key") @DefaultValue("secret-key") String key,
      @QueryParam("note") @DefaultValue("secret-note") String note,
      @QueryParam("traceparent") String traceparent) {
    for (int i = 0; i < count; i++) {
      Envelope order = Envelope.of(new Order(key, note)).topic(topic);
      outbox.publish(traceparent == null ? order : order.header("traceparent", traceparent));
    }
    if (note.equals("roll-back")) {
      transactions.setRollbackOnly();
    }
  }
}
