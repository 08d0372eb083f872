package io.outboxee.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.ConsumerStatus;
import io.outboxee.internal.event.Plugins;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.internal.inbound.Inbound;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          relay.a.type=kafak                 | outbox.relay.a.type is 'kafak'. Set it to one of [kafka, jms, dapr, webhook, recorder]
          inbound.a.type=recorder            | Set it to one of [kafka, jms, dapr, webhook].
          relay.a.type=jms                   | outbox.relay.a.topics is not set
          relay.a.topics=orders              | Set outbox.relay.<name>.type
          relay.a.type=jms relay.a.topics=*  | outbox.relay.a.topics is '*'. Set it to whole names
          inbound.a.type=dapr inbound.a.topics=shop.* | outbox.inbound.a.topics is 'shop.*'
          relay.a.type=kafka                 | outbox.relay.a.kafka.bootstrap.servers is not set
          relay.a.type=kafka relay.a.kafka.acks=1                    | kafka.acks must be all
          relay.a.type=kafka relay.a.kafka.enable.idempotence=false  | must be true
          relay.a.type=kafka relay.a.kafka.transactional.id=t        | is not supported
          relay.a.type=kafka relay.a.kafka.linger.ms=soon            | linger.ms
          relay.a.type=kafka relay.a.kafka.security.protocol=        | security.protocol
          relay.a.type=dapr relay.a.dapr.key-metadata=a&b=c          | key-metadata is 'a&b=c'
          relay.a.type=kafka relay.a.topics=a:b                      | comes out as 'a:b'
          inbound.a.type=kafka                                       | kafka.group.id is not set
          inbound.a.type=kafka inbound.a.kafka.enable.auto.commit=true | must be false
          inbound.a.type=jms inbound.a.jms.topic=true                | jms.subscription is not set
          inbound.a.type=jms inbound.a.types=shop.*                  | types is 'shop.*'. Set it to whole names
          inbound.a.type=jms inbound.a.types="shop.paid"             | Set it to whole names
          relay.a.type=webhook                                       | outbox.relay.a.secret is not set
          inbound.a.type=webhook                                     | outbox.inbound.a.types is not set
          inbound.a.type=webhook inbound.a.binary=true inbound.a.types=a,b  | binary needs one name
          inbound.a.type=webhook inbound.a.binary=true inbound.a.topics=a,b | binary needs one name
          inbound.a.type=webhook inbound.a.secret=whsec_private      | is too short
          relay.a.type=webhook relay.a.topics=t                      | destination must be an http
          relay.a.type=webhook relay.a.topics=t relay.a.destination=http://me:private@127.0.0.1/ | no user or password
          relay.a.type=webhook relay.a.topics=t relay.a.destination=http://127.0.0.1/^private    | must be an http
          relay.a.type=dapr                                          | dapr.pubsub is not set
          relay.a.type=dapr relay.a.dapr.token=privateü              | must be printable ASCII
          inbound.a.type=dapr                                        | APP_API_TOKEN
          source=^ relay.a.type=jms                                  | outbox.source is '^'
          source= relay.a.type=jms relay.a.topics=t inbound.b.type=jms inbound.b.topics=t | both relayed and received
          """)
  void aMistakeFailsTheDeploymentAndShowsNoSecret(String settings, String problem) {
    Map<String, String> map =
        Stream.of(settings.split(" "))
            .map(each -> each.split("=", 2))
            .collect(Collectors.toMap(each -> "outbox." + each[0], each -> each[1]));

    assertThatThrownBy(() -> new Service(map, new Recorder()))
        .hasMessageContaining(problem)
        .hasMessageNotContaining("private");
  }

  @Test
  void everySpellingNamesTheSameRelay() {
    var target = new Recorder();
    Map<String, String> settings =
        Map.of(
            "OUTBOX_RELAY_TO_BILLING_TYPE", " Recorder ",
            "\uFEFFoutbox.relay.To-Billing.topics", " orders , returns,",
            "outbox.relay.to_billing.prefix", "shop. ",
            "OUTBOX_RELAY_TO_BILLING_RECORDER_SSL_KEYSTORE_TYPE", "PEM");

    try (var shop = new Service(settings, target)) {
      assertThat(shop.outbox.admin().status())
          .extracting(ConsumerStatus::name)
          .containsExactlyInAnyOrder("orders", "relay.to-billing");
      assertThat(target.options.destinations())
          .isEqualTo(Map.of("orders", "shop.orders", "returns", "shop.returns"));
      assertThat(target.options.properties("recorder"))
          .isEqualTo(Map.of("ssl.keystore.type", "PEM"));
    }
  }

  @Test
  void anEmptyPropertyIsPassedOn() {
    var target = new Recorder();
    Map<String, String> relay = Map.of("type", "recorder", "recorder.a.b", "", "recorder.c", " ");

    new Service(Service.under("outbox.relay.a.", relay), target).close();

    assertThat(target.options.properties("recorder")).isEqualTo(Map.of("a.b", "", "c", ""));
  }

  @Test
  void aRelayMayBeNamedAfterAnotherAndItsType() {
    Map<String, String> relay = Map.of("type", "recorder");
    Map<String, String> settings = Service.under("outbox.relay.a.", relay);
    settings.putAll(Service.under("outbox.relay.a-recorder-spare.", relay));

    try (var shop = new Service(settings, new Recorder())) {
      assertThat(shop.outbox.admin().status())
          .extracting(ConsumerStatus::name)
          .containsExactlyInAnyOrder("orders", "relay.a", "relay.a-recorder-spare");
    }
  }

  @Test
  void aListedTypeThatNoClassHasIsReported() {
    Map<String, String> settings =
        Service.under(
            "outbox.inbound.in.", Webhooks.ROUTE, "types", OrderPlaced.TYPE + ",shop.typo");

    assertThat(logged(Inbound.class, settings)).singleElement().asString().contains("'shop.typo'");
  }

  @ParameterizedTest
  @CsvSource({
    "order, true",
    "ORDERS, true",
    "odrers, true",
    "orders, false",
    "'orders,orders2', false",
    "returns, false"
  })
  void aTopicThatLooksLikeThatOfAClassIsReported(String topics, boolean reported) {
    Map<String, String> relay = Map.of("type", "recorder", "topics", topics);
    String warning = "relay.a takes the topic '%s', which no event class has. Is it 'orders'?";
    assertThat(logged(Plugins.class, Service.under("outbox.relay.a.", relay)))
        .isEqualTo(reported ? List.of(warning.formatted(topics)) : List.of());
  }

  /** What a class logs while an application starts. */
  private static List<String> logged(Class<?> by, Map<String, String> settings) {
    List<String> lines = new ArrayList<>();
    Logger log = Logger.getLogger(by.getName());
    log.setFilter(record -> !lines.add(record.getMessage()));
    try {
      new Service(settings, new Recorder()).close();
    } finally {
      log.setFilter(null);
    }
    return lines;
  }
}
