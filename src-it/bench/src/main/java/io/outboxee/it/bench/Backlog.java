package io.outboxee.it.bench;

import io.outboxee.it.bench.app.Consumer;
import io.outboxee.it.bench.app.Consumer.Effect;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.bench.app.Work.Contestant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Events that wait for consumers that are not running. The log holds an event once for any number
 * of consumers, so one filling serves several turns, each with a consumer of its own.
 */
final class Backlog {

  private static final int TRANSACTION_BYTES = 128 * 1024;

  private final Rig rig;
  private final Work work;
  private final Iterator<Consumer> waiting;

  /** Fills it for each of the work's consumers. */
  Backlog(Rig rig, Work work, int events) {
    this.rig = rig;
    this.work = work;
    waiting = work.consumers.iterator();
    if (work.contestant == Contestant.OUTBOX) {
      rig.node().tell("start", work);
      rig.node().tell("stop", work);
    }
    fill(rig, work, events);
  }

  /** The outbox's work for so many turns. */
  static Work work(Rig rig, String topic, int turns) {
    return rig.work(
        Contestant.OUTBOX,
        IntStream.range(0, turns)
            .mapToObj(turn -> new Consumer(topic + "-" + turn, topic, Effect.NOTHING))
            .toList());
  }

  /** Publishes so many events in large transactions, and waits until that has settled. */
  static void fill(Rig rig, Work work, int events) {
    work.events = events;
    work.perTransaction = Math.max(1, TRANSACTION_BYTES / work.bytes);
    rig.node().tell("publish", work);
    if (work.contestant == Contestant.OUTBOX) {
      rig.node().await("idle", work);
    } else {
      rig.database.analyze("scheduled_tasks");
    }
  }

  /** Starts the next consumer, and times it. */
  Sample drain(Turn turn) {
    work.consumers = List.of(waiting.next());
    List<Node> nodes = List.of(rig.node());
    Sample sample = turn.drain(work, nodes, "start");
    turn.finish(work, nodes);
    return sample;
  }
}
