package io.outboxee.it.bench;

import io.outboxee.it.bench.app.Arrived;
import io.outboxee.it.bench.app.Consumer.Effect;
import io.outboxee.it.bench.app.Published;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.bench.app.Work.Contestant;
import io.outboxee.it.harness.Io;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** One contestant's go at a row. It ends only when every event has arrived exactly once. */
final class Turn {

  static final int WARM_UP = 0;

  private final Rig rig;
  private final String label;
  final int round;

  Turn(Rig rig, String label, int round) {
    this.rig = rig;
    this.label = label;
    this.round = round;
  }

  static double rate(long events, long fromMillis, long toMillis) {
    return events * 1000.0 / Math.max(1, toMillis - fromMillis);
  }

  /** A count or a duration at the chosen scale. Half of it does for a warm-up. */
  int size(int usual) {
    return rig.options.scaled(round == WARM_UP ? usual / 2 : usual);
  }

  /** Starts the consumers, then does {@link #publish}, then takes them away. */
  Sample sustain(Work work, int millis) {
    return withConsumers(work, rig.node(), () -> publish(work, millis));
  }

  /** Publishes at full speed. The rate counts from the first begin to the last arrival. */
  Sample publish(Work work, int millis) {
    work.millis = size(millis);
    return measure(
        () -> {
          Published published = rig.node().ask("publish", work, Published.class);
          long endedAt;
          if (work.contestant == Contestant.LIMIT) {
            expectRows("plain_event", published.events());
            endedAt = published.endedAt();
          } else {
            endedAt = await(work, published.events(), List.of(rig.node())).lastAt();
          }
          return new Result(
              rate(published.events(), published.startedAt(), endedAt), published.events());
        });
  }

  /**
   * The median time from begin to a consumer on a node, with one thread that rests between
   * transactions. Processes on one Linux machine share the clock of {@code nanoTime}.
   */
  Sample delay(Work work, int millis, Node consuming) {
    work.millis = size(millis);
    work.threads = 1;
    work.restMillis = 10;
    return withConsumers(
        work,
        consuming,
        () ->
            measure(
                () -> {
                  int events = rig.node().ask("publish", work, Published.class).events();
                  return new Result(
                      await(work, events, List.of(consuming)).medianDelayMillis(), events);
                }));
  }

  /** Lets a backlog go. The rate counts from the first arrival to the last. */
  Sample drain(Work work, List<Node> nodes, String command) {
    return measure(
        () -> {
          rig.node().tell(command, work);
          return drained(work, nodes);
        });
  }

  /** Waits for events that will come by themselves, and times them like {@link #drain}. */
  Sample drain(Work work) {
    return measure(() -> drained(work, List.of(rig.node())));
  }

  /** Stops the consumers, deletes them, and waits until the contestant is at rest. */
  void finish(Work work, List<Node> nodes) {
    nodes.forEach(node -> node.tell("stop", work));
    if (work.contestant == Contestant.OUTBOX) {
      rig.node().await("remove", work);
      rig.node().await("idle", work);
    }
    if (work.consumers.stream()
        .anyMatch(
            each -> each.effect() == Effect.WRITE || each.effect() == Effect.WRITE_IN_BATCHES)) {
      expectRows("booking", work.events);
    }
    rig.database.tidy();
  }

  /** Lists the statements that were metered last, if that was asked for. */
  void explain() {
    if (round != WARM_UP && rig.options.statements()) {
      rig.report.note(label + ", round " + round);
      rig.database.costliest().forEach(rig.report::note);
    }
  }

  private Sample withConsumers(Work work, Node consuming, Supplier<Sample> play) {
    consuming.tell("start", work);
    Sample sample = play.get();
    finish(work, List.of(consuming));
    return sample;
  }

  private record Result(double value, int events) {}

  private Result drained(Work work, List<Node> nodes) {
    Ledger ledger = await(work, work.events, nodes);
    return new Result(rate(work.events, ledger.firstAt(), ledger.lastAt()), work.events);
  }

  private Sample measure(Supplier<Result> play) {
    boolean counts = round != WARM_UP;
    return Io.get(
        () -> {
          try (AutoCloseable recording =
              counts && rig.options.jfr() ? rig.node().record(rig.recording(label, round)) : null) {
            Supplier<Database.Cost> meter = rig.database.meter();
            Result result = play.get();
            var sample = new Sample(result.value(), result.events(), meter.get());
            explain();
            return sample;
          }
        });
  }

  /** The nodes note the times of arrival, so asking them seldom costs no precision. */
  static Ledger await(Work work, int events, List<Node> nodes) {
    int consumersOfEach = work.consumers.size() / work.topics().size();
    long owed = (long) events * consumersOfEach;
    Io.await(owed + " calls in run " + work.run)
        .pollInterval((count, last) -> Duration.ofMillis(Math.min(20L * count, 250)))
        .until(
            () -> nodes.stream().mapToLong(node -> node.ask("calls", work, Long.class)).sum(),
            calls -> calls >= owed);
    var ledger =
        new Ledger(nodes.stream().map(node -> node.ask("arrived", work, Arrived.class)).toList());
    ledger.check(events, consumersOfEach);
    return ledger;
  }

  private void expectRows(String table, long expected) {
    long rows = rig.database.rows(table);
    if (rows != expected) {
      throw new IllegalStateException(
          "%s has %d rows for %d events".formatted(table, rows, expected));
    }
  }
}
