package io.outboxee.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.outboxee.Envelope;
import io.outboxee.EventType;
import io.outboxee.Schemas;
import io.outboxee.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A schema under a mistyped name would apply to nothing. */
class SpellingTest {

  private static final Logger LOG = Logger.getLogger("io.outboxee.schema.internal.Names");

  @EventType(name = "shop.order-placed-v1", topic = "orders", formerly = "shop.ordered")
  public record OrderPlaced(int total) {}

  private final Shop shop = new Shop("register", null);
  private final List<String> warnings = new ArrayList<>();

  @BeforeEach
  void listen() {
    LOG.setFilter(record -> !warnings.add(record.getMessage()));
  }

  @AfterEach
  void stop() {
    LOG.setFilter(null);
    shop.close();
  }

  @ParameterizedTest
  @CsvSource({
    "order, shop.order-placed-v1",
    "ORDERS, shop.order-placed-v1",
    "orders, shop.order_placed_v1",
    "odrers, shop.order-plaecd-v1",
    "orders, OrderPlaced",
    "orders, io.outboxee.schema.internal.SpellingTest$OrderPlaced",
    "orders, shop.ordered",
    "shop.order-placed-v1, orders"
  })
  void aNameThatLooksLikeThatOfAClassIsRefusedUnlessItIsForced(String topic, String type) {
    deployTheClass();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> shop.schemas.add(topic, type, "{}", false))
        .withMessageContaining("Is it shop.order-placed-v1 on the topic orders?");
    assertThat(shop.schemas.list()).isEmpty();
    shop.schemas.add(topic, type, "{}", true);
    assertThat(shop.schemas.add(topic, type, "false", false).number()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "orders, shop.order-placed-v1, 0",
    "orders, shop.order-placed-v2, 1",
    "orders2, shop.order-placed-v1, 1",
    "drafts, shop.order-placed-v1, 1",
    "payments, bank.paid, 1"
  })
  void anotherNameThatNoClassHasIsAddedWithAWarning(String topic, String type, int expected) {
    deployTheClass();

    shop.schemas.add(topic, type, "{}", false);

    assertThat(warnings)
        .hasSize(expected)
        .allMatch(line -> line.contains(type + " on the topic " + topic));
  }

  @Test
  void oneThatIsStoredAlreadyIsReportedOnceWhenItsClassIsKnown() {
    shop.schemas.add("order", "shop.order-placed-v1", "{}", false);
    warnings.clear();

    shop.publish(new OrderPlaced(1));
    shop.schemas.reload();
    shop.schemas.reload();

    assertThat(warnings).singleElement().asString().contains("topic order.", "topic orders?");
  }

  @Test
  void aSchemaIsRegisteredOnAnyTopicThatAnEventReallyHas() {
    shop.publish(Envelope.of(new OrderPlaced(1)).topic("order"));

    assertThat(shop.schemas.list()).map(Schemas.Version::topic).containsExactly("order");
    assertThat(warnings).isEmpty();
  }

  private void deployTheClass() {
    shop.outbox
        .subscriptions()
        .subscribe(Subscription.of("mail", OrderPlaced.class), (event, delivery) -> {});
  }
}
