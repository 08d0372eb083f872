package io.outboxee.spi;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Runs the application's code on a thread of the library, so that nothing which one call leaves on
 * that thread reaches the next. A bean. Most callers need only {@link #call}.
 */
public interface CleanThread {

  /** For threads without a container, where a call can leave nothing that the library relies on. */
  CleanThread PLAIN =
      new CleanThread() {
        @Override
        public void enter(Runnable task) {
          task.run();
        }

        @Override
        public <T extends @Nullable Object> T tidyAfter(Callable<T> code) throws Exception {
          return code.call();
        }
      };

  /**
   * Runs a task on this thread, in the container's context as the library set it. The class loader,
   * the caller's identity and the connections that the task leaves end with it.
   */
  void enter(Runnable task);

  /**
   * Runs code inside {@link #enter}. Then it clears the interrupt and the transaction timeout, and
   * rolls back a transaction that is still open.
   *
   * @throws TransactionLeftOpen if there was one. Its cause is what the code threw, if anything.
   */
  <T extends @Nullable Object> T tidyAfter(Callable<T> code) throws Exception;

  /** Does both for one call. */
  default <T extends @Nullable Object> T call(Callable<T> code) throws Exception {
    var task = new FutureTask<T>(() -> tidyAfter(code));
    enter(task);
    try {
      return task.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception thrown ? thrown : e;
    }
  }

  /** The application's code began a transaction, and neither committed it nor rolled it back. */
  final class TransactionLeftOpen extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    /** Takes what the code threw, if anything. */
    public TransactionLeftOpen(@Nullable Throwable thrown) {
      super(
          "The call left a transaction open, so that was rolled back. End each"
              + " UserTransaction.begin() with commit() or rollback(), also after an exception, or"
              + " use @Transactional.",
          thrown);
    }
  }
}
