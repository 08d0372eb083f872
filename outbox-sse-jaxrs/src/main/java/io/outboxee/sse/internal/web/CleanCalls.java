package io.outboxee.sse.internal.web;

import io.outboxee.spi.CleanThread;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.internal.hub.ElasticThreads;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.context.spi.Context;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.System.Logger.Level;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/**
 * Calls the application's code on the hub's threads, so that no call meets what another has left.
 * To {@link CleanThread} it adds care for the request context.
 */
final class CleanCalls {

  private static final System.Logger LOG = System.getLogger(CleanCalls.class.getName());

  private final CleanThread clean;
  private final ElasticThreads threads;
  private final ThreadLocal<Requests> requests;

  CleanCalls(CleanThread clean, ElasticThreads threads, BeanManager manager) {
    this.clean = clean;
    this.threads = threads;
    requests = ThreadLocal.withInitial(() -> unchecked(() -> Requests.of(manager)));
  }

  /** Runs a turn that calls a {@link #filter}. */
  void turn(Runnable turn) {
    unchecked(() -> clean.call(Executors.callable(turn, true)));
  }

  /**
   * A filter of a connection. It is called so often that it enters the container's context only
   * once for a {@link #turn}. It gets no request context: a fresh request-scoped bean would know
   * nothing of the stream's user, and might pass too much.
   */
  Predicate<StreamEvent> filter(Predicate<StreamEvent> filter) {
    return event -> {
      Thread thread = Thread.currentThread();
      ClassLoader loader = thread.getContextClassLoader();
      try {
        return unchecked(() -> clean.tidyAfter(() -> withoutRequest(() -> filter.test(event))));
      } finally {
        thread.setContextClassLoader(loader);
      }
    };
  }

  /** Calls code that may run the application's providers and interceptors. */
  <T> T outsideRequest(Callable<T> code) {
    return unchecked(() -> clean.call(() -> withoutRequest(code)));
  }

  /** Calls code in a request context of its own, as a consumer is called. */
  <T> T inRequest(Callable<T> code) {
    return unchecked(() -> clean.call(() -> Requests.within(requests.get().controller, code)));
  }

  /** The same for a listener or a callback. */
  void run(Runnable code) {
    inRequest(Executors.callable(code, true));
  }

  /** The same for a callback whose failure must keep no other from running. */
  void runLogged(String what, Runnable callback) {
    try {
      run(callback);
    } catch (RuntimeException | Error e) {
      LOG.log(Level.WARNING, what + " failed.", e);
    }
  }

  /** Only its activator can end a request context, so a thread on which one is left is replaced. */
  private <T> T withoutRequest(Callable<T> code) throws Exception {
    Context context = requests.get().context;
    boolean wasActive = context.isActive();
    T result;
    boolean isLeft;
    try {
      result = code.call();
    } finally {
      isLeft = !wasActive && context.isActive();
      if (isLeft) {
        threads.retireCurrent();
      }
    }
    if (isLeft) {
      throw new IllegalStateException(
          "The call left a request context active. Deactivate it in a finally block.");
    }
    return result;
  }

  private static <T> T unchecked(Callable<T> code) {
    try {
      return code.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** One thread's request contexts. */
  private record Requests(RequestContextController controller, Context context) {

    /** CDI gives out a context only while it is active. */
    static Requests of(BeanManager manager) throws Exception {
      var controller = manager.createInstance().select(RequestContextController.class).get();
      return new Requests(
          controller, within(controller, () -> manager.getContext(RequestScoped.class)));
    }

    static <T> T within(RequestContextController controller, Callable<T> code) throws Exception {
      controller.activate();
      try {
        return code.call();
      } finally {
        controller.deactivate();
      }
    }
  }
}
