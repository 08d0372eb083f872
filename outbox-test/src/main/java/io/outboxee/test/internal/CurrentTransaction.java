package io.outboxee.test.internal;

import io.outboxee.test.internal.MemoryTransaction.Work;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which transaction of a {@link MemoryStore} each thread runs in. */
final class CurrentTransaction {

  @SuppressWarnings("ThreadLocalUsage") // Each store has transactions of its own.
  private final ThreadLocal<@Nullable MemoryTransaction> byThread = new ThreadLocal<>();

  Optional<MemoryTransaction> get() {
    return Optional.ofNullable(byThread.get());
  }

  /** Runs work in this transaction, or in none, and then returns to the caller's. */
  <E extends Exception> void runIn(@Nullable MemoryTransaction transaction, Work<E> work) throws E {
    MemoryTransaction suspended = byThread.get();
    byThread.set(transaction);
    try {
      work.run();
    } finally {
      byThread.set(suspended);
    }
  }
}
