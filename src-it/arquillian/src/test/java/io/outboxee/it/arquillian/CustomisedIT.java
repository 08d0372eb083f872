package io.outboxee.it.arquillian;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Outbox;
import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import io.outboxee.it.arquillian.custom.Auditor;
import io.outboxee.it.arquillian.custom.Setup;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.harness.Wars;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.junit.jupiter.api.Test;

/**
 * An EAR whose WAR has the settings, the persistence unit, its own JSON-B and its own executor, and
 * applies the migrations itself. Its consumer is in the EJB jar.
 */
@ArquillianTest
public class CustomisedIT {

  @Inject Outbox outbox;
  @Inject Subscriptions subscriptions;
  @Inject UserTransaction transaction;
  @Inject Seen seen;

  @Deployment
  public static EnterpriseArchive application() {
    String settings =
        """
        outbox.migrate = no
        outbox.executor = java:app/concurrent/outbox
        outbox.retension = 2 days
        """;
    return Archives.ear(
        "custom",
        Archives.jar("ejbs").addClass(Auditor.class),
        Archives.withTest(Archives.web("custom"), CustomisedIT.class)
            .addClass(Setup.class)
            .addAsResource(Wars.persistenceXml(), Archives.PERSISTENCE)
            .addAsResource(Archives.settings("custom", settings), Archives.SETTINGS));
  }

  @Test
  void usesTheApplicationsJsonbAndExecutor() throws Exception {
    List<String> payloads = new CopyOnWriteArrayList<>();
    subscriptions.subscribe(Subscription.json("raw"), (json, delivery) -> payloads.add(json));
    var order = new OrderPlaced("7", BigDecimal.TEN);
    transaction.begin();
    outbox.publish(order);
    transaction.commit();

    Waiting.eventually(
        () -> {
          assertThat(payloads).containsExactly("{\"order_id\":\"7\",\"total\":10}");
          assertThat(seen.by("audit", "7")).containsExactly(order);
        });
    assertThat(seen.by("thread", "7")).singleElement().asString().contains("Executor");
  }

  @Test
  @RunAsClient
  void logsItsStartAndTheKeyThatNothingReads() {
    assertThat(Stage.server.log())
        .containsOnlyOnce("with the consumers [audit]")
        .containsOnlyOnce("Nothing has read")
        .contains("Nothing has read outbox.retension. Is it outbox.retention?");
  }
}
