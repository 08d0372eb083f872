package io.outboxee.internal.engine;

import io.outboxee.internal.engine.Outcome.Verdict;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;

/**
 * Logs the failures of one consumer: at most one of each kind in ten seconds, since each is kept in
 * the database anyway. Safe on any thread.
 */
final class FailureLog {

  private static final Logger LOG = System.getLogger(FailureLog.class.getName());
  private static final long QUIET_MILLIS = 10_000;

  private final ConsumerSpec spec;
  private final Map<String, Long> quietUntil = new HashMap<>();

  FailureLog(ConsumerSpec spec) {
    this.spec = spec;
  }

  void report(Call call, Outcome outcome, long now) {
    Item item = call.items.get(0);
    if (outcome.cause() == null || outcome.verdict() == Verdict.POSTPONED) {
      return;
    }
    String sequel;
    if (call.items.size() > 1) {
      sequel = "Its batch is retried one event at a time.";
    } else if (outcome.verdict() == Verdict.FOR_OTHER_VERSION) {
      sequel = "It is kept, and OutboxAdmin.retrying lists it.";
    } else if (outcome.isFatal(item.attempts + 1, spec.settings())) {
      sequel = "It is dead, and holds back its key until OutboxAdmin retries or discards it.";
    } else {
      sequel = "It will be retried.";
    }
    if (mayLog(sequel, now)) {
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
  }

  private synchronized boolean mayLog(String sequel, long now) {
    if (now < quietUntil.getOrDefault(sequel, 0L)) {
      return false;
    }
    quietUntil.put(sequel, now + QUIET_MILLIS);
    return true;
  }
}
