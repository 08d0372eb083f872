package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.Durable;
import io.outboxee.Envelope;
import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.web.Consumers.Packed;
import io.outboxee.it.arquillian.web.Consumers.Parcel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Consumers that are added at run time. */
public interface Subscribing {

  Shop shop();

  @Test
  default void aSubscriptionKeepsItsBacklogUntilItIsRemoved() throws Throwable {
    Shop shop = shop();
    var subscription = Subscription.of(shop.ref, Parcel.class);
    Subscriptions.Handler<Parcel> handler =
        (parcel, delivery) -> shop.seen.add(shop.ref, parcel.ref(), delivery.id());
    shop.publish(new Packed(shop.ref));
    shop.subscriptions.subscribe(subscription, handler);
    List<String> ids = shop.publish(new Packed(shop.ref));
    assertThat(shop.seenBy(shop.ref)).isEqualTo(ids);

    shop.subscriptions.unsubscribe(shop.ref);
    List<String> missed = shop.publish(new Packed(shop.ref));
    assertThat(shop.seenBy(shop.ref)).isEqualTo(ids);

    shop.subscriptions.subscribe(subscription, handler);
    assertThat(shop.seenBy(shop.ref)).containsExactly(ids.get(0), missed.get(0));
    shop.subscriptions.unsubscribe(shop.ref);
  }

  @Test
  default void aRawSubscriptionCanStartWithTheOldestEvent() throws Throwable {
    Shop shop = shop();
    shop.publish(Envelope.of(new Packed("early")).topic(shop.ref), new Packed("elsewhere"));
    shop.subscriptions.subscribeToBatches(
        Subscription.json(shop.ref).topics(shop.ref).from(Durable.From.OLDEST_RETAINED),
        batch -> batch.forEach(json -> shop.seen.add("raw", shop.ref, json)));

    assertThat(shop.seenBy("raw")).containsExactly("{\"ref\":\"early\"}");
    shop.subscriptions.unsubscribe(shop.ref);
  }

  @Test
  default void aTransactionalSubscriptionWritesOnce() throws Throwable {
    Shop shop = shop();
    shop.subscriptions.subscribe(
        Subscription.of(shop.ref, OrderPlaced.class).local().transactional(),
        (order, delivery) -> {
          shop.books.write("subscribed " + order.orderId());
          if (shop.seen.add("local", order.orderId(), delivery.attempt()) == 1) {
            throw new AssertionError("Even an Error rolls back");
          }
        });
    shop.publish(shop.order);

    assertThat(shop.seenBy("local")).containsExactly(1, 2);
    assertThat(shop.books.count("subscribed " + shop.ref)).isOne();
    shop.subscriptions.unsubscribe(shop.ref);
  }

  @Test
  default void aNameOfADurableObserverIsTaken() {
    assertThatThrownBy(
            () -> shop().subscriptions.subscribe(Subscription.json("receipt"), (json, it) -> {}))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("receipt");
  }
}
