package io.outboxee.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.it.bench.Rig.Side;
import io.outboxee.it.bench.app.Consumer;
import io.outboxee.it.bench.app.Consumer.Effect;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.bench.app.Work.Contestant;
import io.outboxee.it.bench.app.kafka.BareProducer;
import io.outboxee.it.bench.app.schema.SaleSchema;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Wars;
import io.outboxee.it.relay.Kafka;
import io.outboxee.it.relay.Libraries;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;

/** The rows of {@code outbox-relay} and {@code outbox-schema}, which no other row deploys. */
final class RelayRows {

  static final List<Row> ROWS =
      List.of(
          new Row("relay", "kafka", "draining a backlog into Kafka", RelayRows::kafka),
          new Row("relay", "schema", "publishing with a schema", RelayRows::schema));

  private static final int BACKLOG = 100_000;
  private static final int PEER_BACKLOG = 15_000;
  private static final int WARM_UPS = 3;
  private static final Pattern EVENT = Pattern.compile("\"number\":(\\d+),\"run\":(\\d+)");

  private final Rig rig;
  private final Kafka kafka;

  private RelayRows(Rig rig, Kafka kafka) {
    this.rig = rig;
    this.kafka = kafka;
  }

  /** The three write the same records to one topic, and are timed by the broker's clock. */
  private static void kafka(Rig rig) {
    try (var kafka = new Kafka()) {
      kafka.createTopic(BareProducer.TOPIC, 1, Map.of("message.timestamp.type", "LogAppendTime"));
      rig.restart(
          "with a relay",
          rig.server()
              .property("outbox.relay.bench.type", "kafka")
              .property("outbox.relay.bench.topics", BareProducer.TOPIC)
              .property(BareProducer.BROKER, kafka.address()),
          war ->
              war.addPackage(BareProducer.class.getPackage())
                  .addAsLibraries(Wars.jar("outbox-relay"), Wars.jarOf(KafkaProducer.class)));
      var rows = new RelayRows(rig, kafka);
      List<Side> sides =
          List.of(
              new Side("Outbox EE", rows::relay),
              new Side("a bare producer", rows::bare),
              new Side("db-scheduler, a send in each task", rows::peer));
      List<Figure> figures = compare(rig, 3, sides);
      rig.report.atLeast("Outbox EE / a bare producer", figures.get(0).over(figures.get(1)), 0.5);
      rig.report.atLeast("Outbox EE / db-scheduler", figures.get(0).over(figures.get(2)), 5);
      rig.restart("without the relay", rig.server());
    }
  }

  private static void schema(Rig rig) {
    rig.restart(
        "with the registry",
        rig.server(),
        war -> war.addPackage(SaleSchema.class.getPackage()).addAsLibraries(Libraries.schema()));
    rig.node().tell("schema", new Work());
    rig.warmUp(Contestant.OUTBOX);
    List<Figure> figures =
        compare(
            rig,
            8,
            List.of(
                publishing(rig, "with a schema", SaleSchema.TOPIC),
                publishing(rig, "without one", "unchecked")));
    rig.report.atLeast("with a schema / without", figures.get(0).over(figures.get(1)), 0.9);
    rig.restart("without the registry", rig.server());
  }

  private static List<Figure> compare(Rig rig, int rounds, List<Side> sides) {
    for (int i = 1; i < WARM_UPS; i++) {
      sides.forEach(side -> side.play().take(new Turn(rig, side.label(), Turn.WARM_UP)));
    }
    return rig.compare(Figure.RATE, rig.rounds(rounds), sides);
  }

  private static Side publishing(Rig rig, String label, String topic) {
    return new Side(
        label,
        turn -> turn.sustain(rig.work(Consumer.of(topic, Effect.NOTHING)), Targets.TURN_MILLIS));
  }

  private Sample relay(Turn turn) {
    Work work = rig.work(new Consumer("relay.bench", BareProducer.TOPIC, Effect.SEND));
    rig.node().tell("pause", work);
    Backlog.fill(rig, work, turn.size(BACKLOG));
    Sample sample = time(work, () -> rig.node().tell("resume", work));
    rig.node().await("idle", work);
    rig.database.tidy();
    return sample;
  }

  private Sample bare(Turn turn) {
    Work work = rig.work(Contestant.LIMIT, List.of());
    work.events = turn.size(BACKLOG);
    return time(work, () -> rig.node().tell("bare-producer", work));
  }

  private Sample peer(Turn turn) {
    Work work = rig.work(Contestant.PEER, List.of(Consumer.of("sending", Effect.SEND)));
    var backlog = new Backlog(rig, work, turn.size(PEER_BACKLOG));
    return time(work, () -> backlog.drain(turn));
  }

  /** From the first record to the last, once the topic has each of the work's events once. */
  private Sample time(Work work, Runnable start) {
    var partition = new TopicPartition(BareProducer.TOPIC, 0);
    LongSupplier end =
        () ->
            kafka
                .admin(
                    admin ->
                        admin
                            .listOffsets(Map.of(partition, OffsetSpec.latest()))
                            .partitionResult(partition))
                .offset();
    long from = end.getAsLong();
    Supplier<Database.Cost> meter = rig.database.meter();
    start.run();
    Io.await(work.events + " records")
        .pollInterval(Duration.ofMillis(500))
        .until(() -> end.getAsLong() - from >= work.events);
    Database.Cost cost = meter.get();
    var numbers = new BitSet();
    var times = new LongSummaryStatistics();
    kafka.read(
        BareProducer.TOPIC,
        from,
        record -> {
          Matcher event = EVENT.matcher(new String(record.value(), UTF_8));
          if (event.find() && Integer.parseInt(event.group(2)) == work.run) {
            numbers.set(Integer.parseInt(event.group(1)));
          }
          times.accept(record.timestamp());
        });
    if (numbers.cardinality() != work.events || times.getCount() != work.events) {
      throw new IllegalStateException(
          "%d events were owed, but %d came in %d records"
              .formatted(work.events, numbers.cardinality(), times.getCount()));
    }
    return new Sample(Turn.rate(work.events, times.getMin(), times.getMax()), work.events, cost);
  }
}
