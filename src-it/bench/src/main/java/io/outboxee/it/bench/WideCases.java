package io.outboxee.it.bench;

import static io.outboxee.it.bench.app.Work.Contestant.OUTBOX;
import static java.util.Objects.requireNonNull;

import io.outboxee.it.bench.Rig.Side;
import io.outboxee.it.bench.app.Consumer;
import io.outboxee.it.bench.app.Consumer.Effect;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.bench.app.Work.Way;
import io.outboxee.it.harness.Io;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * Every way in and out, at the usual size and at ten times that, to find the worst gap. The turns
 * are short and few: look closer at a gap with more rounds.
 */
final class WideCases {

  static final String GROUP = "wide";

  static final List<Row> ROWS =
      List.of(
          new Row(GROUP, "plain", "Outbox.publish to an observer", WideCases::plain),
          row("fire", "Event.fire", work -> work.way = Way.FIRE),
          row("ids", "an Envelope with an id", work -> work.way = Way.WITH_ID),
          row("headers", "an Envelope with two headers", work -> work.way = Way.WITH_HEADERS),
          row("delays", "an Envelope that is due in 20 ms", work -> work.way = Way.DELAYED),
          row(
              "hundred-events",
              "100 events in each transaction",
              work -> work.perTransaction = 100),
          row("batch", "a Batch consumer", to(Consumer.of("batch", Effect.NOTHING_IN_BATCHES))),
          row("ejb", "an EJB consumer", to(Consumer.EJB)),
          row("hot-key", "one key", work -> work.keys = 1),
          row(
              "fifty-consumers",
              "50 consumers that each want a fiftieth",
              work -> work.consumers = Targets.many(50)),
          row(
              "failures",
              "one in a hundred fails, and is retried after 10 ms",
              to(Consumer.of("failing", Effect.FAIL_SOME))),
          new Row(GROUP, "parked", "events parked behind a dead one", counts(WideCases::parked)),
          new Row(GROUP, "delayed", "events that are not due yet", counts(WideCases::delayed)),
          new Row(GROUP, "status", "OutboxAdmin.status with a backlog", counts(WideCases::status)));

  private static final List<Integer> SIZES = List.of(1, 10);
  private static final int TURN_MILLIS = 800;

  private WideCases() {}

  /** How a case differs from plain publishing. */
  interface Change {
    void apply(Work work);
  }

  /** Times a case at both sizes, and compares it with plain publishing. */
  static void run(Rig rig, Change change) {
    List<Figure> figures = bothSizes(rig, change);
    for (int i = 0; i < SIZES.size(); i++) {
      compare(rig, figures.get(i), SIZES.get(i));
    }
  }

  /** Times plain publishing, unless that is known. */
  static void plain(Rig rig) {
    if (rig.plain.isEmpty()) {
      List<Figure> figures = bothSizes(rig, work -> {});
      for (int i = 0; i < SIZES.size(); i++) {
        rig.plain.put(SIZES.get(i), figures.get(i));
      }
      rig.report.note("These two are plain publishing, which the wide cases are compared with.");
    }
  }

  private static void parked(Rig rig, int events) {
    var turn = new Turn(rig, "parked " + events, 1);
    List<Node> nodes = List.of(rig.node());
    Consumer consumer = Consumer.of("parking", Effect.KILL_FIRST);
    Work held = rig.work(consumer);
    held.keys = 1;
    rig.node().tell("start", held);
    long begunAt = System.currentTimeMillis();
    Backlog.fill(rig, held, events);
    Io.await("the parking").until(() -> rig.node().ask("held", held, Long.class) == events);
    double parking = Turn.rate(events, begunAt, System.currentTimeMillis());
    report(rig, "publishing and parking %,d", events, Sample.of(parking));
    timeStatus(rig, "status with %,d parked", events);
    compare(
        rig,
        report(rig, "other keys beside %,d", events, turn.publish(rig.work(consumer), TURN_MILLIS)),
        1);
    report(rig, "draining %,d after a retry", events, turn.drain(held, nodes, "retry"));
    turn.finish(held, nodes);
  }

  /** One lot waits a day. The time that publishing it took says how soon a second can fall due. */
  private static void delayed(Rig rig, int events) {
    var turn = new Turn(rig, "delayed " + events, 1);
    long begunAt = System.currentTimeMillis();
    delay(rig, events, begunAt + Duration.ofDays(1).toMillis());
    long filling = System.currentTimeMillis() - begunAt;
    compare(
        rig,
        report(
            rig,
            "others beside %,d",
            events,
            turn.sustain(rig.work(Consumer.OBSERVER), TURN_MILLIS)),
        1);
    if (rig.database.rows("outbox_delayed") != events) {
      throw new IllegalStateException("Not all of the " + events + " delayed events are waiting");
    }
    rig.database.execute("truncate outbox_delayed");
    Work soon = delay(rig, events, System.currentTimeMillis() + filling * 5 / 4);
    report(rig, "%,d falling due at once", events, turn.drain(soon));
    turn.finish(soon, List.of(rig.node()));
  }

  private static Work delay(Rig rig, int events, long dueAt) {
    Work work = rig.work(Consumer.OBSERVER);
    work.way = Way.DUE_AT;
    work.dueAt = dueAt;
    Backlog.fill(rig, work, events);
    return work;
  }

  private static void status(Rig rig, int events) {
    var backlog = new Backlog(rig, Backlog.work(rig, "pending", 1), events);
    timeStatus(rig, "status with %,d pending", events);
    backlog.drain(new Turn(rig, "pending", Turn.WARM_UP));
  }

  private static void timeStatus(Rig rig, String label, int events) {
    List<Sample> samples =
        Stream.generate(() -> rig.node().ask("status-nanos", new Work(), Long.class) / 1e6)
            .limit(5)
            .map(Sample::of)
            .toList();
    rig.report.figure(new Figure(String.format(Locale.ROOT, label, events), Figure.TIME, samples));
  }

  private static Figure report(Rig rig, String label, int events, Sample sample) {
    Figure figure = Figure.of(String.format(Locale.ROOT, label, events), Figure.RATE, sample);
    rig.report.figure(figure);
    return figure;
  }

  private static void compare(Rig rig, Figure figure, int size) {
    rig.report.ratio(figure.label() + " / plain", figure.over(requireNonNull(rig.plain.get(size))));
  }

  private static List<Figure> bothSizes(Rig rig, Change change) {
    rig.warmUp(OUTBOX);
    List<Side> sides = SIZES.stream().map(size -> side(rig, change, size)).toList();
    sides.forEach(side -> side.play().take(new Turn(rig, "warm-up", Turn.WARM_UP)));
    return rig.interleave(Figure.RATE, rig.rounds(3), sides);
  }

  private static Side side(Rig rig, Change change, int size) {
    return new Side(
        size == 1 ? "usual size" : size + " times the size",
        turn -> {
          Work work = rig.work(Consumer.OBSERVER);
          work.bytes *= size;
          change.apply(work);
          return turn.sustain(work, TURN_MILLIS);
        });
  }

  private static Row row(String name, String title, Change change) {
    return new Row(
        GROUP,
        name,
        title,
        rig -> {
          plain(rig);
          run(rig, change);
        });
  }

  private static Change to(Consumer consumer) {
    return work -> work.consumers = List.of(consumer);
  }

  private static Row.Run counts(ObjIntConsumer<Rig> run) {
    return rig -> {
      plain(rig);
      SIZES.forEach(size -> run.accept(rig, rig.options.scaled(10_000 * size)));
    };
  }
}
