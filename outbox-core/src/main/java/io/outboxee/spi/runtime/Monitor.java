package io.outboxee.spi.runtime;

import io.outboxee.spi.Logged;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears what the engine does, for metrics and traces. Called without the engine's lock. */
public interface Monitor {

  /** Hears nothing. The engine does not call it for events. */
  Monitor NONE = new Monitor() {};

  /** A call begins on this thread, outside its transaction. The same thread ends it. */
  default Ending calling(String consumer, List<Logged> events) {
    return (result, cause) -> {};
  }

  /** This node has found that its lease ran out. */
  default void leaseLost() {}

  /** What became of a call. */
  enum Result {
    DELIVERED,
    FAILED,
    /** The consumer is not to blame, and no attempt is spent. */
    POSTPONED
  }

  /** The end of one call. */
  @FunctionalInterface
  interface Ending {

    /** Its transaction, if it had one, is over. */
    void ended(Result result, @Nullable Throwable cause);
  }
}
