package io.outboxee.it.bench;

import io.outboxee.it.bench.Rig.Side;
import io.outboxee.it.bench.app.Work;
import java.util.List;

/** The rows that restart the server with other settings. They come last, as they leave it so. */
final class Restarts {

  static final List<Row> ROWS =
      List.of(
          new Row(
              WideCases.GROUP,
              "retention",
              "retention of one second, under load",
              Restarts::retention),
          new Row(
              Targets.GROUP,
              "small-heap",
              "two million, and 1,000 of 1 MiB, in 256 MB",
              Restarts::smallHeap),
          new Row(
              WideCases.GROUP,
              "start-up",
              "from Startup to the first event consumed",
              Restarts::startUp));

  private Restarts() {}

  private static void retention(Rig rig) {
    WideCases.plain(rig);
    rig.restart("with retention", rig.server().property("outbox.retention", "PT1S"));
    rig.warmUp(Work.Contestant.OUTBOX);
    String oldest = "select coalesce(min(position), 0) from outbox_log";
    long before = rig.database.number(oldest);
    WideCases.run(rig, work -> {});
    rig.report.note((rig.database.number(oldest) - before) + " events were purged meanwhile.");
  }

  /** The server ends if it runs out of memory, and that fails the benchmark. */
  private static void smallHeap(Rig rig) {
    int rounds = rig.rounds(1);
    int usual = rig.options.scaled(Targets.BACKLOG);
    var small = new Backlog(rig, Backlog.work(rig, "small", rounds + 2), usual);
    var large = new Backlog(rig, Backlog.work(rig, "large", rounds), 10 * usual);
    Work mebibytes = Backlog.work(rig, "heavy", 1);
    mebibytes.bytes = 1 << 20;
    var heavy = new Backlog(rig, mebibytes, rig.options.scaled(1_000));
    rig.restart("with two million pending", rig.server().heap("256m"));
    small.drain(new Turn(rig, "small", Turn.WARM_UP));
    small.drain(new Turn(rig, "small", Turn.WARM_UP));
    List<Figure> figures =
        rig.interleave(
            Figure.RATE,
            rounds,
            List.of(new Side("two million", large::drain), new Side("200,000", small::drain)));
    rig.report.atLeast("two million / 200,000", figures.get(0).over(figures.get(1)), 0.9);
    rig.interleave(Figure.RATE, 1, List.of(new Side("1 MiB each", heavy::drain)));
    rig.report.met("both drained in a 256 MB heap");
  }

  private static void startUp(Rig rig) {
    if (rig.starts().size() == 1) {
      rig.restart("with nothing to migrate", rig.server());
    }
    rig.starts().forEach(rig.report::figure);
  }
}
