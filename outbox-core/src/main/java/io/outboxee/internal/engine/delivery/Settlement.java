package io.outboxee.internal.engine.delivery;

import io.outboxee.EventReport.State;
import io.outboxee.internal.engine.delivery.Item.Row;
import io.outboxee.internal.engine.delivery.Outcome.Verdict;
import io.outboxee.internal.engine.delivery.Partition.Tenure;
import io.outboxee.spi.store.Checkpoint.Change;

/** Says what the outcome of a call means for its events, and for its consumer's health. */
final class Settlement {

  private static final long RETRY_POSTPONED = 1000;
  private static final long RETRY_FOR_OTHER_VERSION = 5000;

  /** Many events that wait for another version are spread out by this much each, up to a limit. */
  private static final long OTHER_VERSION_GAP = 10;

  private static final long OTHER_VERSION_SPREAD = 300_000;

  private Settlement() {}

  /** Applies an outcome, once, to those events of the call that are still this node's. */
  static void settle(Call call, Outcome outcome, long now) {
    if (call.settled) {
      return;
    }
    call.settled = true;
    score(call, outcome.verdict(), now);
    Lane lane = call.lanes.get(0);
    if (outcome.verdict() == Verdict.DONE) {
      call.lanes.forEach(Lane::finish);
    } else if (call.items.size() > 1) {
      splitBatch(call);
    } else if (lane.isAhead()) {
      // The cursor cannot pass it, so it cannot be parked. It is tried again when its turn comes.
      lane.abandon();
    } else if (lane.partition.tenure != Tenure.DROPPED) {
      lane.fail(failure(call.window, lane.first(), outcome, now));
    }
  }

  private static void score(Call call, Verdict verdict, long now) {
    Health health = call.window.health;
    Item first = call.items.get(0);
    if (verdict == Verdict.DONE) {
      health.succeeded(now);
    } else {
      health.failed(now - call.startedAt, now);
      if (call.items.size() == 1 && !first.hasFailed) {
        health.firstAttemptFailed(verdict == Verdict.FAILED || verdict == Verdict.POSTPONED, now);
      }
    }
    if (call.lanes.get(0).isAhead()) {
      if (verdict == Verdict.DONE) {
        health.succeededAhead(first.position());
      }
    } else if (call.pick == Pick.NEWEST && !hasNewer(call.window.ready, first)) {
      health.newestEnded(verdict != Verdict.DONE);
    }
  }

  private static boolean hasNewer(ReadyLanes ready, Item item) {
    return ready.has(Pick.NEWEST) && ready.first(Pick.NEWEST).first().position() > item.position();
  }

  /** Nobody knows which event of a batch has failed, so each is tried by itself at no cost. */
  private static void splitBatch(Call call) {
    for (Item item : call.items) {
      item.single = true;
      if (item.row == Row.RUNNING) {
        item.row = Row.PARKED;
      }
    }
    for (Lane lane : call.lanes) {
      lane.inCall = 0;
      if (call.spilled) {
        lane.keepOnly(0);
      }
    }
  }

  private static Change failure(Window window, Item item, Outcome outcome, long now) {
    Verdict verdict = outcome.verdict();
    if (verdict == Verdict.POSTPONED || verdict == Verdict.FOR_OTHER_VERSION) {
      long delay =
          verdict == Verdict.POSTPONED ? RETRY_POSTPONED : delayForOtherVersion(window, now);
      return item.change(State.RETRYING, item.attempts, item.deaths, delay, outcome.error());
    }
    int attempts = item.attempts + 1;
    State state = outcome.isFatal(attempts, window.spec.settings()) ? State.DEAD : State.RETRYING;
    long delay = Math.max(window.delayAfter(attempts), outcome.leastDelay());
    return item.change(state, attempts, 0, delay, outcome.error());
  }

  private static long delayForOtherVersion(Window window, long now) {
    window.otherVersionAt =
        Math.min(
            Math.max(window.otherVersionAt + OTHER_VERSION_GAP, now), now + OTHER_VERSION_SPREAD);
    return RETRY_FOR_OTHER_VERSION + window.otherVersionAt - now;
  }
}
