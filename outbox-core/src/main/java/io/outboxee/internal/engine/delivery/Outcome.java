package io.outboxee.internal.engine.delivery;

import io.outboxee.PermanentFailure;
import io.outboxee.RetryLater;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.spi.runtime.Monitor;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/**
 * How a call ended.
 *
 * @param cause what was thrown, if that is known
 * @param error the cause as text for the parked row
 * @param leastDelay the milliseconds that the consumer wants before its next attempt
 */
record Outcome(Verdict verdict, @Nullable Throwable cause, String error, long leastDelay) {

  static final Outcome DONE = new Outcome(Verdict.DONE, null, "", 0);

  static final Outcome INDESCRIBABLE =
      new Outcome(
          Verdict.FAILED, null, "The call failed, and so did the description of its failure.", 0);

  private static final int MAX_ERROR = 16_000;
  private static final int MAX_CAUSES = 100;

  /** What a call's end means for its event. */
  enum Verdict {
    DONE,
    /** An attempt is spent, and the consumer's downstream may be to blame. */
    FAILED,
    /** An attempt is spent, and the event is to blame. */
    CORRUPT,
    PERMANENT,
    /** No attempt is spent: only another version can read the event. */
    FOR_OTHER_VERSION,
    /** No attempt is spent: the library could not make the call, or broke it off. */
    POSTPONED
  }

  static Outcome of(Verdict verdict, Throwable cause) {
    return new Outcome(verdict, cause, describe(cause), 0);
  }

  /** The outcome of a call that threw. */
  static Outcome thrown(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof PermanentFailure) {
        return of(Verdict.PERMANENT, thrown);
      }
      if (cause instanceof RetryLater later) {
        return new Outcome(Verdict.FAILED, thrown, describe(thrown), later.delay().toMillis());
      }
      if (cause instanceof UnreadableEvent unreadable) {
        return of(
            unreadable.otherVersion() ? Verdict.FOR_OTHER_VERSION : Verdict.CORRUPT, unreadable);
      }
    }
    return of(Verdict.FAILED, thrown);
  }

  Monitor.Result result() {
    return switch (verdict) {
      case DONE -> Monitor.Result.DELIVERED;
      case FAILED, CORRUPT, PERMANENT -> Monitor.Result.FAILED;
      case FOR_OTHER_VERSION, POSTPONED -> Monitor.Result.POSTPONED;
    };
  }

  /** Whether this failure, as the given attempt, makes the event dead. */
  boolean isFatal(int attempt, ConsumerSettings settings) {
    return verdict == Verdict.PERMANENT || attempt >= settings.maxAttempts();
  }

  /** The stack trace, cut in the middle if it is long, since the root cause comes last. */
  private static String describe(Throwable cause) {
    var trace = new StringWriter();
    try {
      cause.printStackTrace(new PrintWriter(trace));
    } catch (RuntimeException | StackOverflowError e) {
      trace.append(cause.getClass().getName()).append(" (it cannot be printed)");
    }
    StringBuffer text = trace.getBuffer();
    if (text.length() > MAX_ERROR) {
      text.replace(MAX_ERROR / 2, text.length() - MAX_ERROR / 2, "\n...\n");
    }
    return text.toString();
  }
}
