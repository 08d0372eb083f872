package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.web.Consumers.Ordinary;
import io.outboxee.it.arquillian.web.Consumers.Packed;
import io.outboxee.it.arquillian.web.Consumers.Step;
import jakarta.enterprise.inject.literal.NamedLiteral;
import org.junit.jupiter.api.Test;

/** CDI's own {@code Event}. */
public interface Firing {

  Shop shop();

  @Test
  default void fireStoresOnceAndStillCallsOrdinaryObservers() throws Throwable {
    Shop shop = shop();
    shop.commit(() -> shop.events.select(NamedLiteral.of("any")).fire(shop.order));

    assertThat(shop.seenBy("receipt")).containsExactly(shop.order);
    assertThat(shop.seenBy("inline")).containsExactly(Thread.currentThread());
  }

  @Test
  default void fireFollowsTheTransaction() throws Throwable {
    Shop shop = shop();
    assertThatThrownBy(() -> shop.events.fire(shop.order)).hasMessageContaining("transaction");
    assertThat(shop.seenBy("inline")).isEmpty();

    shop.rollBack(() -> shop.events.fire(shop.order));
    assertThat(shop.seenBy("receipt")).isEmpty();
  }

  @Test
  default void fireStoresASubtypeOfAMarkedType() throws Throwable {
    Shop shop = shop();
    shop.commit(() -> shop.events.fire(new Packed(shop.ref)));

    assertThat(shop.seenBy("tracking")).containsExactly(new Packed(shop.ref));
  }

  @Test
  default void fireRefusesAnUnmarkedClassWithADurableObserver() {
    Shop shop = shop();
    assertThatThrownBy(() -> shop.commit(() -> shop.events.fire(new Step(shop.ref, 1))))
        .hasMessageContainingAll("Step", "@EventType", "Outbox.publish");
  }

  @Test
  default void fireAsyncOfADurableEventThrowsAtTheCall() {
    Shop shop = shop();
    assertThatThrownBy(() -> shop.events.fireAsync(new Step(shop.ref, 1)))
        .hasMessageContainingAll("Step", "fireAsync", "Outbox.publish");
    assertThatThrownBy(() -> shop.events.select(OrderPlaced.class).fireAsync(shop.order))
        .hasMessageContainingAll("OrderPlaced", "fireAsync");
  }

  @Test
  default void otherEventsAreLeftAlone() throws Exception {
    Shop shop = shop();
    shop.events.fire(new Ordinary(shop.ref));
    shop.events.fireAsync(new Ordinary(shop.ref)).toCompletableFuture().get();

    assertThat(shop.seenBy("ordinary")).containsExactly(new Ordinary(shop.ref));
    assertThat(shop.basket.change()).as("the injection point").containsExactly("changes");
  }
}
