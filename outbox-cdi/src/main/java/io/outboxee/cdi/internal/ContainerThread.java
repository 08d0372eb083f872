package io.outboxee.cdi.internal;

import io.outboxee.spi.CleanThread;
import io.outboxee.support.Once;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a container's thread clean between calls.
 *
 * <p>Each call enters the container's context afresh. Within one context Liberty hands a closed
 * connection to whoever asks next, with the uncommitted work of its last user.
 */
final class ContainerThread implements CleanThread {

  private final Once<Executor> context;
  private final Once<UserTransaction> transaction;

  /**
   * The context and the transaction are asked for at the first call, on the thread that makes it.
   */
  ContainerThread(BeanManager manager, Supplier<Executor> context) {
    this.transaction =
        new Once<>(() -> manager.createInstance().select(UserTransaction.class).get());
    this.context = new Once<>(context);
  }

  @Override
  public void enter(Runnable task) {
    context.get().execute(task);
  }

  @Override
  public <T extends @Nullable Object> T tidyAfter(Callable<T> code) throws Exception {
    UserTransaction current = transaction.get();
    // With outbox.executor the thread comes from the application, which may have set a timeout.
    current.setTransactionTimeout(0);
    T result;
    try {
      result = code.call();
    } catch (Throwable thrown) {
      tidy(current, thrown);
      throw thrown;
    }
    tidy(current, null);
    return result;
  }

  private static void tidy(UserTransaction current, @Nullable Throwable thrown)
      throws SystemException {
    Thread.interrupted();
    current.setTransactionTimeout(0);
    if (current.getStatus() != Status.STATUS_NO_TRANSACTION) {
      var leftOpen = new TransactionLeftOpen(thrown);
      try {
        current.rollback();
      } catch (SystemException | RuntimeException e) {
        leftOpen.addSuppressed(e);
      }
      throw leftOpen;
    }
  }
}
