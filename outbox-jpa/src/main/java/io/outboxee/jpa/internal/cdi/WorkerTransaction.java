package io.outboxee.jpa.internal.cdi;

import io.outboxee.jpa.internal.jdbc.NewTransaction;
import jakarta.transaction.Status;
import jakarta.transaction.UserTransaction;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a consumer's transaction on a worker, which has none of its own. Unlike {@code
 * Transactional}, it throws when a transaction that was marked for rollback does not commit.
 */
final class WorkerTransaction implements NewTransaction {

  private final Supplier<UserTransaction> lookup;
  private volatile @Nullable UserTransaction found;

  /** The lookup waits for a worker: an EJB that publishes first may not make it. */
  WorkerTransaction(Supplier<UserTransaction> lookup) {
    this.lookup = lookup;
  }

  @Override
  public void run(Callable<?> work) throws Exception {
    UserTransaction transaction = transaction();
    transaction.begin();
    try (AutoCloseable unlessEnded = () -> rollBack(transaction)) {
      work.call();
      transaction.commit();
    }
  }

  private UserTransaction transaction() {
    UserTransaction transaction = found;
    if (transaction == null) {
      transaction = lookup.get();
      found = transaction;
    }
    return transaction;
  }

  private static void rollBack(UserTransaction transaction) throws Exception {
    if (transaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
      transaction.rollback();
    }
  }
}
