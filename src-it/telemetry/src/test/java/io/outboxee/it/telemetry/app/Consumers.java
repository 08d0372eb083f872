package io.outboxee.it.telemetry.app;

import io.outboxee.Delivery;
import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.OutboxAdmin;
import io.outboxee.PermanentFailure;
import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

/** Consumers that only the node which is asked runs. Each takes the topic of its own name. */
@Path("consumers/{name}")
@ApplicationScoped
public class Consumers {

  @Inject Subscriptions subscriptions;
  @Inject OutboxAdmin admin;
  @Inject Outbox outbox;

  @POST
  public void subscribe(@PathParam("name") String name) {
    subscriptions.subscribe(of(name).transactional(), this::handle);
  }

  @POST
  @Path("batches")
  public void subscribeToBatches(@PathParam("name") String name) {
    subscriptions.subscribeToBatches(of(name), batch -> {});
  }

  @POST
  @Path("pause")
  public void pause(@PathParam("name") String name) {
    admin.pause(name);
  }

  @POST
  @Path("unsubscribe")
  public void unsubscribe(@PathParam("name") String name) {
    subscriptions.unsubscribe(name);
  }

  @POST
  @Path("remove")
  public void remove(@PathParam("name") String name) {
    admin.remove(name);
  }

  private static Subscription<Order> of(String name) {
    return Subscription.of(name, Order.class).topics(name);
  }

  private void handle(Order order, Delivery delivery) {
    if (order.note().equals("secret-poison")) {
      throw new PermanentFailure("Cannot take " + order);
    }
    if (order.note().equals("follow-up")) {
      outbox.publish(Envelope.of(order).topic("follow-ups"));
    }
  }
}
