package io.outboxee.it.arquillian;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.outboxee.Outbox;
import io.outboxee.Schemas;
import io.outboxee.it.arquillian.custom.Auditor;
import io.outboxee.it.arquillian.jackson.Paid;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.harness.Wars;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.Streams;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.junit.jupiter.api.Test;

/** An EAR with Jackson in {@code lib/}, whose WAR has the mapper, streams and generated schemas. */
@ArquillianTest
public class JacksonIT {

  @Inject Outbox outbox;
  @Inject Streams streams;
  @Inject Schemas schemas;
  @Inject UserTransaction transaction;
  @Inject Seen seen;

  @Deployment
  public static EnterpriseArchive application() {
    return Archives.ear(
            "jackson",
            Archives.jar("ejbs").addClass(Auditor.class),
            Archives.withTest(Archives.web("jackson"), JacksonIT.class)
                .addPackage(Paid.class.getPackage())
                .addAsLibrary(Wars.jar("outbox-sse-jaxrs"))
                .addAsResource(Wars.persistenceXml(), Archives.PERSISTENCE)
                .addAsResource(
                    Archives.settings("jackson", "outbox.schema.missing = register"),
                    Archives.SETTINGS))
        .addAsLibraries(
            Wars.jar("outbox-jackson"),
            Wars.jar("outbox-schema"),
            Wars.jarOf(org.slf4j.Logger.class),
            Wars.jarOf(com.google.re2j.Pattern.class),
            Wars.jarOf(ObjectMapper.class),
            Wars.jarOf(JsonParser.class),
            Wars.jarOf(JsonIgnore.class));
  }

  @Test
  void consumersStreamsAndSchemasFollowTheApplicationsMapper() throws Exception {
    Paid paid = Paid.builder().orderId("7").means(new Paid.Card("42")).build();
    List<Object> streamed = new CopyOnWriteArrayList<>();
    try (var subscribed =
        streams.subscribe(
            StreamRequest.of("payments"),
            event -> streamed.addAll(List.of(event.data(), event.as(Paid.class))))) {
      transaction.begin();
      outbox.publish(paid.toBuilder().cardNumber("4242").build());
      transaction.commit();

      Waiting.eventually(
          () -> {
            assertThat(seen.by("till", "7")).containsExactly(paid);
            assertThat(streamed)
                .containsExactly(
                    "{\"order_id\":\"7\",\"means\":{\"kind\":\"card\",\"last_digits\":\"42\"}}",
                    paid);
          });
    }
    assertThat(schemas.versions("payments", "paid").get(0).json())
        .contains("order_id", "last_digits")
        .doesNotContain("orderId", "card_number", "cardNumber");
  }
}
