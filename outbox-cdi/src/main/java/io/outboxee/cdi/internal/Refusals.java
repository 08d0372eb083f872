package io.outboxee.cdi.internal;

import io.outboxee.cdi.support.Jndi;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Makes a refused event fail its transaction where the exception cannot. CDI only logs what an
 * observer with {@code during = BEFORE_COMPLETION} throws, and would commit without the event.
 */
final class Refusals {

  private static final Logger LOG = System.getLogger(Refusals.class.getName());

  /** Set while such an observer runs, and true once an event of it was refused. */
  @SuppressWarnings("ThreadLocalUsage") // There is one instance for each application.
  private final ThreadLocal<@Nullable AtomicBoolean> watched = new ThreadLocal<>();

  /** Takes note that this thread could not publish an event. */
  void note() {
    AtomicBoolean refused = watched.get();
    if (refused != null) {
      refused.set(true);
    }
  }

  /** Runs an observer. One that catches a refusal has decided to do without the event. */
  void watch(Runnable observer) {
    AtomicBoolean outer = watched.get();
    var refused = new AtomicBoolean();
    watched.set(refused);
    try {
      observer.run();
    } catch (RuntimeException | Error thrown) {
      if (refused.get()) {
        rollBack(thrown);
      }
      throw thrown;
    } finally {
      watched.set(outer);
    }
  }

  private static void rollBack(Throwable reason) {
    TransactionSynchronizationRegistry transactions = Jndi.transactions();
    if (transactions.getTransactionStatus() != Status.STATUS_NO_TRANSACTION) {
      transactions.setRollbackOnly();
      LOG.log(
          Level.WARNING,
          "An event was refused just before the commit, so its transaction rolls back",
          reason);
    }
  }
}
