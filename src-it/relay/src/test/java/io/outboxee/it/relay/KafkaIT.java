package io.outboxee.it.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cloudevents.CloudEvent;
import io.cloudevents.kafka.CloudEventDeserializer;
import io.outboxee.Envelope;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.contract.TransportContract;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class KafkaIT extends TransportContract {

  private static final String MAX_BYTES = "max.message.bytes";

  private static Kafka kafka;

  private final String prefix = UUID.randomUUID() + ".";
  private final String topic = prefix + "orders";

  @BeforeAll
  static void startBroker() {
    kafka = Kafka.forTests();
  }

  @AfterAll
  static void stopBroker() {
    kafka.close();
  }

  @Test
  void anEventThatTheBrokerRejectsIsNotOvertakenInItsBatch() {
    kafka.createTopic(topic, 1, Map.of(MAX_BYTES, "20000"));
    Service shop = sender("timeout", "1m");
    shop.publish(
        OrderPlaced.of("ann", 1),
        new OrderPlaced("ann", 2, "x".repeat(40_000)),
        OrderPlaced.of("ann", 3),
        OrderPlaced.of("bob", 4));
    shop.outbox.deliver();
    assertThat(shop.errors()).singleElement().asString().contains("RecordTooLarge");

    allowAnySize();
    shop.sendAll();

    assertThat(taken()).map(event -> order(event).number()).containsExactly(1, 4, 2, 3);
  }

  @Test
  void aRecordHasTheKeyAndTheTraceAndTheClientHasItsProperties() {
    createRoute();
    Service shop = sender("kafka.max.request.size", "2000", "timeout", "1m");
    shop.publish(Envelope.of(OrderPlaced.of("ann", 1)).header("traceparent", TRACE));
    shop.sendAll();
    shop.publish(new OrderPlaced("bob", 2, "x".repeat(3000)));
    shop.outbox.deliver();

    Set<String> records = new HashSet<>();
    kafka.read(
        topic,
        0,
        record ->
            records.add(
                new String(record.key(), UTF_8)
                    + new String(record.headers().lastHeader("traceparent").value(), UTF_8)));
    assertThat(records).containsExactly("ann" + TRACE);
    assertThat(shop.errors()).singleElement().asString().contains("max.request.size");
  }

  @Test
  void aMistakeInALoginDoesNotShowThePassword() {
    Service shop =
        sender(
            "kafka.security.protocol", "SASL_PLAINTEXT",
            "kafka.sasl.mechanism", "PLAIN",
            "kafka.sasl.jaas.config", "some.Module required username=\"me\" \"private\";");
    shop.publish(OrderPlaced.of("ann", 1));
    shop.outbox.deliver();

    assertThat(shop.errors())
        .singleElement()
        .asString()
        .contains("sasl.jaas.config")
        .doesNotContain("private");
  }

  @Override
  protected Map<String, String> relay() {
    return settings("timeout", "600ms");
  }

  @Override
  protected Map<String, String> inbound() {
    return settings("kafka.group.id", prefix);
  }

  @Override
  protected void createRoute() {
    kafka.createTopic(topic, 3, Map.of());
  }

  @Override
  protected AutoCloseable inflict(Fault fault) {
    if (fault != Fault.NO_ROUTE) {
      kafka.createTopic(topic, 3, fault == Fault.REJECTS ? Map.of(MAX_BYTES, "10") : Map.of());
    }
    return switch (fault) {
      case DOWN -> {
        kafka.kill();
        yield kafka::restart;
      }
      case SLOW -> {
        kafka.signal("STOP");
        yield () -> kafka.signal("CONT");
      }
      case REJECTS -> this::allowAnySize;
      case NO_ROUTE -> this::createRoute;
    };
  }

  @Override
  protected List<CloudEvent> taken() {
    List<CloudEvent> events = new ArrayList<>();
    try (var sdk = new CloudEventDeserializer()) {
      kafka.read(
          topic, 0, record -> events.add(sdk.deserialize(topic, record.headers(), record.value())));
    }
    return events;
  }

  @Override
  protected void inject(byte[] message) throws Exception {
    var bytes = new ByteArraySerializer();
    try (var producer =
        new KafkaProducer<>(Map.of("bootstrap.servers", kafka.address()), bytes, bytes)) {
      var record = new ProducerRecord<>(topic, "ann".getBytes(UTF_8), message);
      record.headers().add("content-type", "application/cloudevents+json".getBytes(UTF_8));
      producer.send(record).get();
    }
  }

  private Map<String, String> settings(String key, String value) {
    return Map.of(
        "type", "kafka", "prefix", prefix, "kafka.bootstrap.servers", kafka.address(), key, value);
  }

  private void allowAnySize() {
    var change = new AlterConfigOp(new ConfigEntry(MAX_BYTES, ""), AlterConfigOp.OpType.DELETE);
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    kafka.admin(admin -> admin.incrementalAlterConfigs(Map.of(resource, List.of(change))).all());
  }
}
