package io.outboxee.it.bench.app.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.it.bench.app.Sale;
import io.outboxee.it.bench.app.Sender;
import io.outboxee.it.bench.app.Work;
import io.outboxee.spi.Settings;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A Kafka producer with the relay's settings, which writes records like the relay's. */
@Path("bare-producer")
@ApplicationScoped
public class BareProducer implements Sender {

  public static final String TOPIC = "relayed";
  public static final String BROKER = "outbox.relay.bench.kafka.bootstrap.servers";

  private final Jsonb jsonb = JsonbBuilder.create();
  private @Nullable Producer<byte[], byte[]> producer;

  @Inject Settings settings;

  /** Sends as fast as one thread can. The records are made first, and none is waited for. */
  @SuppressWarnings("FutureReturnValueIgnored") // The benchmark counts the records in the topic.
  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public void sendAll(Work work) {
    var random = new SplittableRandom(work.seed);
    String text = "x".repeat(work.bytes - Sale.FRAME);
    List<ProducerRecord<byte[], byte[]>> records =
        IntStream.range(0, work.events)
            .mapToObj(
                number ->
                    new Sale(
                        work.run + "-" + random.nextInt(work.keys),
                        work.run,
                        number,
                        System.nanoTime(),
                        text))
            .map(this::record)
            .toList();
    records.forEach(producer()::send);
    producer().flush();
  }

  @Override
  public void send(Sale sale) {
    try {
      producer().send(record(sale)).get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  @PreDestroy
  void close() {
    producer().close();
  }

  private synchronized Producer<byte[], byte[]> producer() {
    if (producer == null) {
      Map<String, Object> properties =
          Map.of(
              "bootstrap.servers",
              settings.text(BROKER).orElseThrow(),
              "acks",
              "all",
              "enable.idempotence",
              true,
              "linger.ms",
              0);
      producer =
          new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }
    return producer;
  }

  private ProducerRecord<byte[], byte[]> record(Sale sale) {
    var record =
        new ProducerRecord<>(TOPIC, sale.key().getBytes(UTF_8), jsonb.toJson(sale).getBytes(UTF_8));
    Map.of(
            "ce_specversion",
            "1.0",
            "ce_id",
            new UUID(sale.run(), sale.number()).toString(),
            "ce_source",
            "/bench",
            "ce_type",
            "bench.sale",
            "ce_time",
            Instant.ofEpochMilli(System.currentTimeMillis()).toString(),
            "content-type",
            "application/json",
            "ce_outboxtopic",
            TOPIC,
            "ce_partitionkey",
            sale.key())
        .forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    return record;
  }
}
