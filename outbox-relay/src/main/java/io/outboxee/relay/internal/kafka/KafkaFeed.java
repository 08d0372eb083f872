package io.outboxee.relay.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.outboxee.relay.Options;
import io.outboxee.relay.internal.format.CloudEvents;
import io.outboxee.relay.internal.format.JsonText;
import io.outboxee.relay.internal.inbound.Feed;
import io.outboxee.relay.internal.inbound.Incoming;
import io.outboxee.relay.internal.inbound.Topics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A member of a consumer group, whose offsets move only when it acknowledges. */
public final class KafkaFeed implements Feed {

  private final Consumer<byte[], byte[]> consumer;
  private final Map<String, String> topics;

  private KafkaFeed(Consumer<byte[], byte[]> consumer, Map<String, String> topics) {
    this.consumer = consumer;
    this.topics = topics;
    consumer.subscribe(topics.keySet());
  }

  /** Checks the settings. One feed serves all topics. */
  public static List<Feed.Source> sources(Options options) {
    options.required("kafka.group.id", "Give it a name that only this application's nodes use.");
    KafkaSettings settings =
        new KafkaSettings(options)
            .insist("enable.auto.commit", "false")
            .insist("key.deserializer", ByteArrayDeserializer.class.getName())
            .insist("value.deserializer", ByteArrayDeserializer.class.getName())
            .prefer("auto.offset.reset", "earliest")
            .prefer("isolation.level", "read_committed");
    settings.check(ConsumerConfig.configDef());
    Map<String, String> topics = Topics.byDestination(options);
    return List.of(limit -> new KafkaFeed(settings.create(KafkaConsumer::new), topics));
  }

  @Override
  public List<Incoming> poll() {
    List<Incoming> messages = new ArrayList<>();
    for (ConsumerRecord<byte[], byte[]> record : consumer.poll(WAIT)) {
      messages.add(
          new Incoming(
              "offset %d of %s-%d".formatted(record.offset(), record.topic(), record.partition()),
              topics.getOrDefault(record.topic(), ""),
              attributes(record),
              requireNonNullElse(record.value(), new byte[0])));
    }
    return messages;
  }

  @Override
  public void acknowledge() {
    consumer.commitSync();
  }

  @Override
  public void close() {
    consumer.close();
  }

  /** The record's key and its trace headers stand in for attributes that the event lacks. */
  private static Map<String, String> attributes(ConsumerRecord<byte[], byte[]> record) {
    Map<String, String> headers = new HashMap<>();
    for (Header header : record.headers()) {
      if (header.value() != null) {
        headers.put(header.key(), new String(header.value(), UTF_8));
      }
    }
    Map<String, String> attributes = new HashMap<>(headers);
    attributes.keySet().retainAll(CloudEvents.TRACE);
    Optional.ofNullable(record.key())
        .flatMap(JsonText::decode)
        .filter(CloudEvents::isValue)
        .ifPresent(key -> attributes.put(CloudEvents.KEY, key));
    String contentType = headers.getOrDefault(KafkaSettings.CONTENT_TYPE, "application/json");
    if (!contentType.toLowerCase(Locale.ROOT).startsWith("application/cloudevents")) {
      attributes.put(CloudEvents.CONTENT_TYPE, contentType);
      headers.forEach(
          (name, value) -> {
            if (name.startsWith(KafkaSettings.ATTRIBUTE)) {
              attributes.put(name.substring(KafkaSettings.ATTRIBUTE.length()), value);
            }
          });
    }
    return attributes;
  }
}
