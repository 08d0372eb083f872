package io.outboxee.spi.runtime;

import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.Store;
import java.util.function.Consumer;

/**
 * What a node needs from the place where it runs, such as an application server or a test: its
 * settings, consumers, transactions and threads.
 *
 * <p>A node asks for the settings, the discovery and the plugins when it is created. It asks for
 * the rest when it is first used, so a container need not have those ready during deployment.
 */
public interface OutboxRuntime {

  /** The settings. The node reports every mistake of the application to them. */
  Settings settings();

  /** The application's consumers and event classes. */
  Discovery discovery();

  /** The objects with which the application adapts the library. */
  Beans beans();

  /** The store, which joins the application's transactions and begins those of consumers. */
  Store store();

  /** The clock and the threads. */
  Scheduler scheduler();

  /** Hears what the engine does. */
  default Monitor monitor() {
    return Monitor.NONE;
  }

  /** Wraps the step that adds an event to a transaction, for metrics and traces. */
  default Consumer<Staged> monitored(Consumer<Staged> stage) {
    return stage;
  }
}
