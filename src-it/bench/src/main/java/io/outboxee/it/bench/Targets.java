package io.outboxee.it.bench;

import static io.outboxee.it.bench.app.Work.Contestant.LIMIT;
import static io.outboxee.it.bench.app.Work.Contestant.OUTBOX;
import static io.outboxee.it.bench.app.Work.Contestant.PEER;

import io.outboxee.it.bench.Rig.Side;
import io.outboxee.it.bench.app.Consumer;
import io.outboxee.it.bench.app.Consumer.Effect;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.bench.app.Work.Contestant;
import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.it.harness.Io;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The rows that have a target and run with default settings. {@link Restarts} has one more. */
final class Targets {

  static final String GROUP = "targets";
  static final int BACKLOG = 200_000;
  static final int TURN_MILLIS = 2_000;

  static final List<Row> ROWS =
      List.of(
          new Row(GROUP, "backlog", "draining 200,000 after a restart", Targets::backlog),
          new Row(
              GROUP, "one-consumer", "publish to one consumer, sustained", Targets::oneConsumer),
          new Row(GROUP, "four-consumers", "publish to four consumers", Targets::fourConsumers),
          new Row(GROUP, "ten-events", "ten events in each transaction", Targets::tenEvents),
          new Row(GROUP, "delay", "from begin to consumer, lightly loaded", Targets::delay),
          new Row(
              GROUP, "other-node", "from begin to a consumer on another node", Targets::otherNode),
          new Row(
              GROUP,
              "snapshot",
              "after 160,000 events under a snapshot held open",
              Targets::snapshot),
          new Row(
              GROUP,
              "transactional",
              "draining into a consumer that writes one row",
              Targets::transactional),
          new Row(
              GROUP,
              "blocking",
              "a consumer that blocks for 20 ms, concurrency 64",
              Targets::blocking),
          new Row(GROUP, "idle", "an idle node with 50 consumers", Targets::idle),
          new Row(
              GROUP,
              "four-nodes",
              "four nodes draining with the blocking consumer",
              Targets::fourNodes));

  private static final String OURS = "Outbox EE";
  private static final String THEIRS = "db-scheduler";
  private static final String OURS_TO_THEIRS = OURS + " / " + THEIRS;
  private static final List<Consumer> ONE = List.of(Consumer.OBSERVER);
  static final int ROUNDS = 5;
  private static final int BLOCKING_CEILING = 3_200;

  private Targets() {}

  /**
   * After the restart the node has none of the backlog in memory. db-scheduler starts anew in each
   * turn, and to save time gets the 200,000 spread over the rounds.
   */
  private static void backlog(Rig rig) {
    int rounds = rig.rounds(ROUNDS);
    var ours =
        new Backlog(rig, Backlog.work(rig, "backlog", rounds + 1), rig.options.scaled(BACKLOG));
    rig.restart("with a backlog", rig.server());
    rig.warmUp(Contestant.values());
    ours.drain(new Turn(rig, OURS, Turn.WARM_UP));
    List<Figure> figures =
        rig.interleave(
            Figure.RATE,
            rounds,
            List.of(
                new Side(OURS, ours::drain),
                draining(rig, THEIRS, PEER, Effect.NOTHING, BACKLOG / rounds)));
    rig.report.atLeast(OURS_TO_THEIRS, figures.get(0).over(figures.get(1)), 5);
  }

  private static void oneConsumer(Rig rig) {
    List<Figure> figures =
        compare(
            rig,
            Figure.RATE,
            List.of(
                sustaining(rig, OURS, OUTBOX, ONE, 1),
                sustaining(rig, THEIRS, PEER, ONE, 1),
                sustaining(rig, "the limit: one plain insert", LIMIT, ONE, 1)));
    rig.report.atLeast(OURS_TO_THEIRS, figures.get(0).over(figures.get(1)), 1);
    rig.report.atLeast(
        OURS + " / the limit", figures.get(0).over(figures.get(2)), hasSignals(rig) ? 0.85 : 0.75);
  }

  private static void fourConsumers(Rig rig) {
    rig.report.atLeast(OURS_TO_THEIRS, sustainedRatio(rig, onOneTopic(4), 1), 4);
  }

  /** So many consumers that each get every event. */
  static List<Consumer> onOneTopic(int count) {
    List<Consumer> consumers = new ArrayList<>(ONE);
    while (consumers.size() < count) {
      String name = "consumer-" + consumers.size();
      consumers.add(new Consumer(name, Consumer.OBSERVER.topic(), Effect.NOTHING));
    }
    return consumers;
  }

  private static void tenEvents(Rig rig) {
    rig.report.atLeast(OURS_TO_THEIRS, sustainedRatio(rig, ONE, 10), 3);
  }

  private static void delay(Rig rig) {
    List<Figure> figures =
        compare(
            rig,
            Figure.TIME,
            List.of(
                new Side(OURS, turn -> turn.delay(rig.work(OUTBOX, ONE), TURN_MILLIS, rig.node())),
                new Side(
                    THEIRS + ", woken after each commit",
                    turn -> turn.delay(rig.work(PEER, ONE), TURN_MILLIS, rig.node()))));
    rig.report.atMost(OURS_TO_THEIRS, figures.get(0).over(figures.get(1)), 1);
  }

  /** The two cannot take turns: closing the snapshot would undo the 160,000. */
  private static void snapshot(Rig rig) {
    Figure usual =
        compare(rig, Figure.RATE, List.of(sustaining(rig, "before", OUTBOX, ONE, 1))).get(0);
    Io.run(
        () -> {
          try (Connection held = rig.database.holdSnapshot()) {
            Work work = rig.work(OUTBOX, ONE);
            work.events = rig.options.scaled(160_000);
            new Turn(rig, "filling", Turn.WARM_UP).sustain(work, Integer.MAX_VALUE);
            Side side = sustaining(rig, "under the snapshot", OUTBOX, ONE, 1);
            Figure after = rig.interleave(Figure.RATE, rig.rounds(ROUNDS), List.of(side)).get(0);
            rig.report.atLeast("under the snapshot / before", after.over(usual), 0.8);
          }
        });
    rig.database.tidy();
  }

  private static void transactional(Rig rig) {
    List<Figure> figures =
        compare(
            rig,
            Figure.RATE,
            List.of(
                draining(rig, OURS, OUTBOX, Effect.WRITE, 8_000),
                draining(rig, OURS + ", Batch", OUTBOX, Effect.WRITE_IN_BATCHES, 40_000),
                draining(rig, THEIRS + ", at least once", PEER, Effect.WRITE, 8_000)));
    rig.report.atLeast(OURS_TO_THEIRS, figures.get(0).over(figures.get(2)), 1);
    rig.report.atLeast("Batch / " + THEIRS, figures.get(1).over(figures.get(2)), 3);
  }

  private static void blocking(Rig rig) {
    Side side = draining(rig, OURS, OUTBOX, Effect.BLOCK, 2 * BLOCKING_CEILING);
    double rate = compare(rig, Figure.RATE, List.of(side)).get(0).median();
    rig.report.atLeast(OURS + " / 3,200 a second", rate / BLOCKING_CEILING, 0.9);
  }

  private static void idle(Rig rig) {
    List<Figure> figures =
        rig.interleave("statements/s", rig.rounds(1), List.of(idling(rig, 2), idling(rig, 50)));
    rig.report.under(
        "statements a second, 50 consumers", figures.get(1).median(), hasSignals(rig) ? 5 : 25);
  }

  private static void otherNode(Rig rig) {
    try (Node other = new Node(rig.server())) {
      List<Consumer> remote = List.of(Consumer.of("remote", Effect.NOTHING));
      Side side =
          new Side(OURS, turn -> turn.delay(rig.work(OUTBOX, remote), 2 * TURN_MILLIS, other));
      double millis = rig.compare(Figure.TIME, rig.rounds(ROUNDS), List.of(side)).get(0).median();
      rig.report.under("milliseconds", millis, 100);
    }
  }

  /** Without them nodes poll, and the sequencer takes several requests. */
  private static boolean hasSignals(Rig rig) {
    return rig.database.kind() == DatabaseKind.POSTGRESQL;
  }

  private static void fourNodes(Rig rig) {
    try (var cluster = new Cluster(rig, 4)) {
      Side one = new Side("one node", turn -> cluster.drain(turn, 1, 2 * BLOCKING_CEILING));
      Side four = new Side("four nodes", turn -> cluster.drain(turn, 4, 16 * BLOCKING_CEILING));
      cluster.drain(new Turn(rig, "new nodes", Turn.WARM_UP), 4, 32 * BLOCKING_CEILING);
      List<Figure> figures = rig.interleave(Figure.RATE, rig.rounds(2), List.of(one, four));
      rig.report.atLeast("four nodes / one", figures.get(1).over(figures.get(0)), 3.5);
    }
  }

  /** So many consumers, each with a topic of its own. */
  static List<Consumer> many(int count) {
    return IntStream.range(0, count)
        .mapToObj(each -> Consumer.of("many-" + each, Effect.NOTHING))
        .toList();
  }

  private static double sustainedRatio(Rig rig, List<Consumer> consumers, int perTransaction) {
    List<Figure> figures =
        compare(
            rig,
            Figure.RATE,
            List.of(
                sustaining(rig, OURS, OUTBOX, consumers, perTransaction),
                sustaining(rig, THEIRS, PEER, consumers, perTransaction)));
    return figures.get(0).over(figures.get(1));
  }

  private static List<Figure> compare(Rig rig, String unit, List<Side> sides) {
    rig.warmUp(Contestant.values());
    return rig.compare(unit, rig.rounds(ROUNDS), sides);
  }

  static Side sustaining(
      Rig rig, String label, Contestant contestant, List<Consumer> consumers, int perTransaction) {
    return new Side(
        label,
        turn -> {
          Work work = rig.work(contestant, consumers);
          work.perTransaction = perTransaction;
          return turn.sustain(work, TURN_MILLIS);
        });
  }

  static Side draining(Rig rig, String label, Contestant contestant, Effect effect, int events) {
    List<Consumer> consumer = List.of(Consumer.of("draining", effect));
    return new Side(
        label,
        turn -> new Backlog(rig, rig.work(contestant, consumer), turn.size(events)).drain(turn));
  }

  /** The observer and the EJB are two of the consumers. */
  private static Side idling(Rig rig, int consumers) {
    return new Side(
        consumers + " consumers",
        turn -> {
          Work work = rig.work(OUTBOX, many(consumers - 2));
          rig.node().tell("start", work);
          rig.node().await("idle", work);
          // Taking up the new consumers is not idling.
          Io.run(() -> Thread.sleep(1_500));
          int millis = 5_000;
          Supplier<Database.Cost> meter = rig.database.meter();
          Io.run(() -> Thread.sleep(millis));
          Sample sample = Sample.of(Turn.rate(meter.get().statements(), 0, millis));
          turn.explain();
          turn.finish(work, List.of(rig.node()));
          return sample;
        });
  }
}
