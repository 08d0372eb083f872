package io.outboxee.it.arquillian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.Envelope;
import io.outboxee.it.arquillian.ejb.Entry;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.arquillian.scenarios.Scenarios;
import io.outboxee.it.arquillian.scenarios.Shop;
import io.outboxee.it.arquillian.shapes.Shapes;
import io.outboxee.it.arquillian.shapes.Shapes.Loaded;
import io.outboxee.it.arquillian.shapes.ShippedKt;
import io.outboxee.it.arquillian.web.Consumers;
import io.outboxee.it.harness.Wars;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Map;
import kotlin.Unit;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** The whole shop in one WAR. */
@ArquillianTest
public class WarIT extends Scenarios {

  @Inject Shapes shapes;

  @Deployment
  public static WebArchive application() {
    return Archives.withTest(Archives.war("inwar", Archives.SHOP_SETTINGS), WarIT.class)
        .addAsLibrary(Wars.jar("outbox-sse-jaxrs"))
        .addAsLibrary(Wars.jarOf(Unit.class))
        .addPackage(Shapes.class.getPackage())
        .addPackage(Seen.class.getPackage())
        .addPackage(Entry.class.getPackage())
        .addPackage(Consumers.class.getPackage())
        .addPackage(Scenarios.class.getPackage());
  }

  @Test
  void classesAsTeamsWriteThemReachTheirConsumer() throws Throwable {
    Shop shop = shop();
    Calendar now = Calendar.getInstance();
    shop.commit(
        () -> {
          Shapes.samples().forEach(shop.outbox::publish);
          shop.outbox.publish(Envelope.json("shipped", Shapes.OLD_SHIPMENT));
          shop.outbox.publish(Shapes.loaded(now));
        });

    Waiting.eventually(() -> assertThat(shapes.received()).hasSize(Shapes.samples().size() + 2));
    assertThat(shapes.received())
        .containsAll(Shapes.samples())
        .contains(ShippedKt.shippedWithDefaults());
    assertThat(shapes.received())
        .filteredOn(Loaded.class::isInstance)
        .map(Loaded.class::cast)
        .extracting(Loaded::date, it -> it.calendar().toInstant(), Loaded::tags, Loaded::more)
        .containsExactly(
            tuple(new Date(1500), now.toInstant(), List.of("a"), Map.of("n", new BigDecimal(7))));
  }
}
