package io.outboxee.shop;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.net.ConnectException;

/** Sends a receipt for every order. */
@ApplicationScoped
public class Receipts {

  @Inject MailServer mail;
  @Inject Orders orders;
  @Inject Event<Progress> progress;

  /**
   * Runs at least once for each order: again later if it throws, and after the restart if the
   * server dies. No transaction stays open while the mail server takes its time.
   */
  @Durable("send-receipt")
  void send(@Observes OrderPlaced order, Delivery delivery)
      throws ConnectException, InterruptedException {
    mail.send(percent -> progress.fire(new Progress(order.orderId(), delivery.attempt(), percent)));
    orders.receiptSent(order.orderId());
  }
}
