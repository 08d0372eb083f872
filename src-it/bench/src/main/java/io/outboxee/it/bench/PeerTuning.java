package io.outboxee.it.bench;

import io.outboxee.it.bench.Rig.Side;
import io.outboxee.it.bench.app.Consumer;
import io.outboxee.it.bench.app.PeerSettings;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.bench.app.Work.Contestant;
import java.util.List;
import java.util.function.BiFunction;

/** Looks for {@link PeerSettings#BEST}. It runs only when it is asked for. */
final class PeerTuning {

  static final List<Row> ROWS =
      List.of(
          new Row(
              "peer",
              "peer-settings",
              "db-scheduler by threads,lower,upper,polling ms,serializer",
              PeerTuning::run));

  private static final List<PeerSettings> CANDIDATES =
      List.of(
          PeerSettings.DOCUMENTED,
          new PeerSettings(20, 4, 20, 100, true),
          PeerSettings.BEST,
          new PeerSettings(8, 20, 100, 100, true),
          new PeerSettings(50, 4, 20, 100, true),
          new PeerSettings(20, 4, 20, 20, true));

  private PeerTuning() {}

  private static void run(Rig rig) {
    rig.warmUp(Contestant.PEER);
    rig.report.note("Sustained");
    rig.compare(
        Figure.RATE,
        rig.rounds(2),
        sides(rig, (turn, work) -> turn.sustain(work, Targets.TURN_MILLIS)));
    rig.report.note("Draining");
    rig.interleave(
        Figure.RATE,
        rig.rounds(2),
        sides(rig, (turn, work) -> new Backlog(rig, work, turn.size(20_000)).drain(turn)));
  }

  private static List<Side> sides(Rig rig, BiFunction<Turn, Work, Sample> play) {
    return CANDIDATES.stream()
        .map(
            settings ->
                new Side(
                    settings.toString(),
                    turn -> {
                      Work work = rig.work(Contestant.PEER, List.of(Consumer.OBSERVER));
                      work.peer = settings;
                      return play.apply(turn, work);
                    }))
        .toList();
  }
}
