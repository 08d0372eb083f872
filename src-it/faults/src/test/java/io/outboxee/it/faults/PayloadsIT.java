package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Index.INDEX;
import static io.outboxee.it.faults.lab.App.ALL;
import static io.outboxee.it.faults.lab.Books.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.FailedEvent;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Placing;
import io.outboxee.it.faults.app.consumers.Index;
import io.outboxee.it.faults.app.parts.Shapes;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnBothServers;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What is accepted arrives as it was, and what is too large is refused. */
class PayloadsIT {
  @Row("P6")
  @OnBothServers
  void everyShapeIsReadBackEqualOrRefused(ServerKind kind, Lab lab) {
    Node node = lab.node(kind).deploy(App.of(Shapes.class).publishing(Shapes.Shape.class));

    lab.together(
        IntStream.range(0, 64).boxed().toList(),
        thread -> {
          for (int i = 0; i < 10; i++) {
            Order order = lab.order("shape-" + thread + "-" + i, "");
            try {
              node.place(List.of(order));
            } catch (Node.Refusal refusal) {
              assertThat(Shapes.isPlain(order.id())).as(refusal.getMessage()).isFalse();
              assertThat(refusal).hasMessageContaining("IllegalArgumentException");
            }
          }
        });

    Io.await("the consumer").until(node::isIdle);
    assertThat(node.dead(Shapes.COMPARE)).extracting(FailedEvent::error).isEmpty();
    lab.assertBalancedWithNoRepeat(List.of(Shapes.COMPARE));
  }

  @Row("P7")
  @OnBothServers
  void whatIsOverALimitIsRefusedWithTheLimit(ServerKind kind, Lab lab) {
    Node node = lab.node(kind).deploy(App.FULL);
    Function<String, Placing> withKey = key -> Placing.of(List.of(lab.order(key, "")));
    int maxPayload = 4 << 20;

    Map.of(
            withKey.apply("a").with(Placing.PADDING, maxPayload), "4194304",
            withKey.apply("k".repeat(256)), "255",
            withKey.apply("a").with(Placing.TOPIC, "t".repeat(256)), "255",
            withKey.apply("a").with(Placing.HEADER, "v".repeat(16_384)), "16384")
        .forEach(
            (placing, limit) ->
                assertThatThrownBy(() -> node.place(placing))
                    .hasMessageContainingAll("IllegalArgumentException", "limit", limit));

    Placing largest =
        withKey
            .apply("€".repeat(255))
            .with(Placing.PADDING, maxPayload - 1000)
            .with(Placing.TOPIC, "t".repeat(255))
            .with(Placing.HEADER, "€".repeat(16_383));
    node.place(largest);
    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(lab.books().sales()).isEqualTo(ids(largest.orders()));
  }

  @Row("P8")
  @Slow
  @OnBothServers
  void oneTransactionPublishesMoreThanTheHeapHolds(ServerKind kind, Lab lab) {
    Node node = lab.node(kind).deploy(App.of(Index.class));

    node.place(Placing.of(lab.orders(100_000, "a", 10)).with(Placing.PADDING, 3000));

    lab.assertBalancedWithNoRepeat(List.of(INDEX));
    assertThat(lab.journal().done(INDEX)).isEqualTo(100_000);
  }
}
