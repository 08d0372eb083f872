package io.outboxee.it.bench;

import static io.outboxee.it.bench.app.Work.Contestant.OUTBOX;

import io.outboxee.it.bench.Rig.Side;
import io.outboxee.it.bench.app.Consumer;
import io.outboxee.it.bench.app.Consumer.Effect;
import io.outboxee.it.harness.Wars;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Today's code takes turns with the last release, each in a server and a database of its own. */
record AgainstRelease(Rig today, Rig release) {

  static final List<Row> ROWS =
      List.of(new Row("release", "release", "against the last release", AgainstRelease::run));

  private static void run(Rig today) {
    try (Rig release = today.twin(AgainstRelease::withReleasedJars)) {
      today.warmUp(OUTBOX);
      release.warmUp(OUTBOX);
      new AgainstRelease(today, release).compareAll();
    }
  }

  private static WebArchive withReleasedJars(WebArchive war) {
    Stream.of(Wars.library()).forEach(jar -> war.delete("WEB-INF/lib/" + jar.getName()));
    Path folder = Wars.release();
    return war.addAsLibraries(
        folder.resolve("outbox-cdi.jar").toFile(), folder.resolve("outbox-jpa.jar").toFile());
  }

  private void compareAll() {
    sustain("one consumer", 1, 1);
    sustain("four consumers", 4, 1);
    sustain("100 in a transaction", 1, 100);
    compare(
        "delay",
        Figure.TIME,
        (rig, label) ->
            new Side(
                label,
                turn -> turn.delay(rig.work(Consumer.OBSERVER), Targets.TURN_MILLIS, rig.node())));
    drain("backlog", Effect.NOTHING, 60_000);
    drain("transactional", Effect.WRITE, 6_000);
    drain("transactional Batch", Effect.WRITE_IN_BATCHES, 40_000);
  }

  private void sustain(String work, int consumers, int perTransaction) {
    compare(
        work,
        Figure.RATE,
        (rig, label) ->
            Targets.sustaining(rig, label, OUTBOX, Targets.onOneTopic(consumers), perTransaction));
  }

  private void drain(String work, Effect effect, int events) {
    compare(
        work, Figure.RATE, (rig, label) -> Targets.draining(rig, label, OUTBOX, effect, events));
  }

  private void compare(String work, String unit, BiFunction<Rig, String, Side> sides) {
    Side ours = sides.apply(today, work + ", today");
    Side old = sides.apply(release, work + ", release");
    Side oldOnItsRig =
        new Side(old.label(), turn -> old.play().take(new Turn(release, old.label(), turn.round)));
    List<Figure> figures =
        today.compare(unit, today.rounds(Targets.ROUNDS), List.of(ours, oldOnItsRig));
    today.report.ratio("today / release", figures.get(0).over(figures.get(1)));
  }
}
