package io.outboxee.it.arquillian;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Envelope;
import io.outboxee.it.arquillian.shapes.Shapes;
import io.outboxee.it.arquillian.shapes.ShippedKt;
import io.outboxee.test.TestOutbox;
import org.junit.jupiter.api.Test;

/**
 * The test kit takes the shapes that {@link WarIT} publishes on the servers, Kotlin's among them.
 */
class ShapesTest {

  @Test
  void eachReachesItsConsumer() {
    try (TestOutbox outbox = TestOutbox.create()) {
      Shapes shapes = outbox.observe(new Shapes());
      outbox.inTransaction(() -> Shapes.samples().forEach(outbox::publish));
      outbox.inTransaction(() -> outbox.publish(Envelope.json("shipped", Shapes.OLD_SHIPMENT)));
      outbox.deliver();

      assertThat(shapes.received())
          .containsAll(Shapes.samples())
          .contains(ShippedKt.shippedWithDefaults());
    }
  }
}
