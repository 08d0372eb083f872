package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.Delivery;
import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.it.arquillian.Waiting;
import io.outboxee.it.arquillian.ejb.Entry;
import io.outboxee.it.arquillian.ejb.Opening;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.web.Consumers;
import io.outboxee.it.arquillian.web.Greeter;
import io.outboxee.it.arquillian.web.Sloppy;
import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@link Outbox#publish}, in the caller's transaction. */
public interface Publishing {

  Shop shop();

  @Test
  default void commitsWithTheBusinessData() throws Throwable {
    Shop shop = shop();
    shop.commit(
        () -> {
          shop.books.write(shop.ref);
          shop.outbox.publish(shop.order);
        });

    assertThat(shop.seenBy("receipt")).containsExactly(shop.order);
    assertThat(shop.books.count(shop.ref)).isOne();
    assertThat(shop.seenBy("inline")).isEmpty();
  }

  @Test
  default void rollsBackWithTheBusinessData() throws Throwable {
    Shop shop = shop();
    shop.rollBack(
        () -> {
          shop.books.write(shop.ref);
          shop.outbox.publish(shop.order);
        });

    assertThat(shop.seenBy("receipt")).isEmpty();
    assertThat(shop.books.count(shop.ref)).isZero();
  }

  @Test
  default void sharesItsTransactionWithPlainJdbc() throws Throwable {
    Shop shop = shop();
    shop.rollBack(() -> insertAndPublish(shop));
    shop.commit(() -> insertAndPublish(shop));

    assertThat(shop.seenBy("receipt")).containsExactly(shop.order);
    assertThat(shop.books.count(shop.ref)).isOne();
  }

  @Test
  default void needsATransaction() {
    assertThatThrownBy(() -> shop().outbox.publish(shop().order))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("transaction");
    assertThat(shop().seenBy("receipt")).isEmpty();
  }

  @Test
  default void worksWhileTheApplicationStarts() {
    assertThat(shop().seenBy("notices", "singleton"))
        .containsExactly(new Opening.Opened("singleton"));
    assertThat(shop().seenBy("notices", "observer"))
        .containsExactly(new Greeter.Greeting("observer"));
  }

  @Test
  default void tellsConsumersWhatTheEnvelopeSaid() throws Throwable {
    Shop shop = shop();
    List<String> ids =
        shop.publish(Envelope.of(shop.order).key("clé 🔑").topic("export").header("a b", "c\nd"));

    Delivery delivery = (Delivery) shop.seenBy("delivery").get(0);
    assertThat(List.of(delivery.id(), delivery.type(), delivery.key(), delivery.topic()))
        .containsExactly(ids.get(0), "shop.order-placed", "clé 🔑", "export");
    assertThat(delivery.headers()).isEqualTo(Map.of("a b", "c\nd"));
    assertThat(delivery.attempt()).isOne();
  }

  @Test
  default void countsAGivenIdOnce() throws Throwable {
    Envelope envelope = Envelope.of(shop().order).id("payment-1");

    assertThat(shop().publish(envelope, envelope)).containsOnly("payment-1");
    shop().publish(envelope);

    assertThat(shop().seenBy("receipt")).hasSize(1);
  }

  @Test
  default void aDelayedEventTakesItsPlaceWhenDue() throws Throwable {
    Shop shop = shop();
    Instant due = Instant.now().plusSeconds(1);
    shop.publish(
        Envelope.of(new Consumers.Step(shop.ref, 1)).deliverAt(due.plusSeconds(3600)),
        Envelope.of(new Consumers.Step(shop.ref, 2)).deliverAt(due));

    Waiting.eventually(() -> assertThat(shop.seen.by("steps", shop.ref)).isNotEmpty());
    assertThat(Instant.now()).isAfter(due.minusMillis(1));
    assertThat(shop.seenBy("steps")).containsExactly(2);
  }

  @Test
  default void aRefusedEventLeavesTheTransactionUsable() throws Throwable {
    Shop shop = shop();
    shop.commit(
        () -> {
          assertThatThrownBy(() -> shop.outbox.publish(new Entry("x")))
              .hasMessageContaining("Entry is an entity");
          assertThatThrownBy(() -> shop.outbox.publish(new Consumers.Item("x".repeat(70_000), 1)))
              .hasMessageContaining("65536 bytes");
          assertThatThrownBy(
                  () ->
                      shop.outbox.publish(Envelope.of(new OrderPlaced("1", null)).topic("closed")))
              .isInstanceOf(UnsupportedOperationException.class)
              .hasMessage("shop.order-placed {\"orderId\":\"1\",\"total\":null}");
          shop.outbox.publish(shop.order);
        });

    assertThat(shop.seenBy("receipt")).containsExactly(shop.order);
    assertThat(shop.seenBy("receipt", "1")).isEmpty();
  }

  private static void insertAndPublish(Shop shop) throws Exception {
    try (Connection connection = Consumers.dataSource().getConnection()) {
      Sloppy.insert(connection, shop.ref);
    }
    shop.outbox.publish(shop.order);
  }
}
