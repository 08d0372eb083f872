package io.outboxee.internal.engine.delivery;

import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.engine.delivery.Outcome.Verdict;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;

/**
 * Logs failed calls: for each consumer at most one of each kind in ten seconds, since each is kept
 * in the database anyway. Safe on any thread.
 */
final class FailureLog {

  private static final Logger LOG = System.getLogger(FailureLog.class.getName());
  private static final long QUIET_MILLIS = 10_000;

  private final Map<String, Long> quietUntil = new HashMap<>();

  void report(Call call, Outcome outcome, long now) {
    ConsumerSpec spec = call.window.spec;
    Item item = call.items.get(0);
    String sequel = sequel(call, outcome);
    // What postpones the calls of one consumer, such as an outage, postpones those of all.
    if (!mayLog(outcome.verdict() == Verdict.POSTPONED ? "" : spec.name() + sequel, now)) {
      return;
    }
    String text =
        "Consumer %s failed on the %s at position %d. %s"
            .formatted(spec.name(), item.event().kind().name(), item.position(), sequel);
    if (outcome.cause() instanceof UnreadableEvent unreadable) {
      // A parser's own message may quote the payload.
      LOG.log(Level.WARNING, text + " " + unreadable.getMessage());
    } else {
      LOG.log(Level.WARNING, text, outcome.cause());
    }
  }

  private static String sequel(Call call, Outcome outcome) {
    if (outcome.verdict() == Verdict.POSTPONED) {
      return "Its transaction could not begin; no attempt is spent.";
    }
    if (call.ahead) {
      return "It was tried ahead of its turn, and is tried again then.";
    }
    if (call.items.size() > 1) {
      return "Its batch is retried one event at a time.";
    }
    if (outcome.verdict() == Verdict.FOR_OTHER_VERSION) {
      return "It is kept, and listed among the retrying events.";
    }
    return outcome.isFatal(call.items.get(0).attempts + 1, call.window.spec.settings())
        ? "It is dead, and holds back its key until OutboxAdmin retries or discards it."
        : "It will be retried.";
  }

  private synchronized boolean mayLog(String kind, long now) {
    if (now < quietUntil.getOrDefault(kind, 0L)) {
      return false;
    }
    quietUntil.values().removeIf(until -> until <= now);
    quietUntil.put(kind, now + QUIET_MILLIS);
    return true;
  }
}
