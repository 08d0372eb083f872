package io.outboxee.relay.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.relay.Message;
import io.outboxee.relay.Options;
import io.outboxee.relay.Target;
import io.outboxee.relay.internal.format.CloudEvents;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Sends CloudEvents in binary mode, through one idempotent producer. */
public final class KafkaTarget implements Target {

  private final KafkaSettings settings;
  private @Nullable Producer<byte[], byte[]> producer;
  private boolean closed;

  /** Checks its settings. */
  public KafkaTarget(Options options) {
    long timeout = options.timeout().toMillis();
    settings =
        new KafkaSettings(options)
            .insist("acks", "all", "-1")
            .insist("enable.idempotence", "true")
            .insist("key.serializer", ByteArraySerializer.class.getName())
            .insist("value.serializer", ByteArraySerializer.class.getName())
            .forbid("transactional.id")
            // Events come in batches already, and each round waits for the one before it.
            .prefer("linger.ms", 0)
            .prefer("max.block.ms", timeout)
            .prefer("request.timeout.ms", (int) timeout / 2);
    Map<String, Object> read = settings.check(ProducerConfig.configDef());
    if (read.get("linger.ms") instanceof Long linger
        && read.get("request.timeout.ms") instanceof Integer request) {
      settings.prefer("delivery.timeout.ms", (int) Math.max(timeout, linger + request));
    }
  }

  @Override
  public void send(List<Message> messages) throws InterruptedException, ExecutionException {
    Producer<byte[], byte[]> current = producer();
    List<Future<RecordMetadata>> sent = new ArrayList<>(messages.size());
    ExecutionException failure = null;
    for (int i = 0; i < messages.size() && failure == null; i++) {
      Future<RecordMetadata> next = send(current, messages.get(i));
      sent.add(next);
      // While a topic is unknown, every further send would block as long as this one did.
      failure = next.isDone() ? failureOf(next) : null;
    }
    // Nothing may stay in the producer's buffer, to arrive after its retry and what follows that.
    for (Future<RecordMetadata> each : sent) {
      ExecutionException own = failureOf(each);
      failure = failure == null ? own : failure;
    }
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (producer != null) {
      discard(producer);
    }
  }

  /** A producer that throws here, and not through the future, may never work again. */
  private Future<RecordMetadata> send(Producer<byte[], byte[]> current, Message message) {
    try {
      return current.send(record(message));
    } catch (KafkaException e) {
      discard(current);
      throw e;
    }
  }

  /** Made when first needed, because that fails while no broker's name resolves. */
  private synchronized Producer<byte[], byte[]> producer() {
    if (closed) {
      throw new IllegalStateException("The application has stopped.");
    }
    if (producer == null) {
      producer = settings.create(KafkaProducer::new);
    }
    return producer;
  }

  private synchronized void discard(Producer<byte[], byte[]> old) {
    if (old.equals(producer)) {
      producer = null;
      old.close(Duration.ZERO);
    }
  }

  private static @Nullable ExecutionException failureOf(Future<?> send)
      throws InterruptedException {
    try {
      send.get();
      return null;
    } catch (ExecutionException e) {
      return e;
    }
  }

  private static ProducerRecord<byte[], byte[]> record(Message message) {
    String key = message.key();
    var record =
        new ProducerRecord<>(
            message.destination(),
            key == null ? null : key.getBytes(UTF_8),
            message.data().getBytes(UTF_8));
    message
        .attributes()
        .forEach(
            (name, text) -> {
              byte[] value = text.getBytes(UTF_8);
              boolean isContentType = name.equals(CloudEvents.CONTENT_TYPE);
              record
                  .headers()
                  .add(
                      isContentType ? KafkaSettings.CONTENT_TYPE : KafkaSettings.ATTRIBUTE + name,
                      value);
              if (CloudEvents.TRACE.contains(name)) {
                record.headers().add(name, value);
              }
            });
    return record;
  }
}
