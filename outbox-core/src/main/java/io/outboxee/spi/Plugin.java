package io.outboxee.spi;

import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;

/** Another module of the library, which starts and stops with the engine. A bean. */
public interface Plugin {

  /** Called first, with the application's event classes. Publishing a class can add it to them. */
  default void useCatalog(Supplier<List<KnownType>> classes) {}

  /**
   * Reads its settings while the application is deployed. Mistakes go to {@link Settings#refuse}.
   *
   * @return its consumers. Like those in code, they are registered before the first publish
   */
  List<Consumer> configure(Settings settings);

  /**
   * Called when the application has started, before any consumer runs. What it throws fails the
   * deployment.
   *
   * @param threads makes managed threads
   * @param context runs a task on the calling thread, in the application's context and apart from
   *     the caller's transaction
   */
  default void start(Inbox inbox, ThreadFactory threads, Executor context) {}

  /** What reads the messages that it keeps, if it keeps any. It may be used before the start. */
  default Optional<KeptMessage.Reader> keptMessages(Inbox inbox) {
    return Optional.empty();
  }

  /** Called after its consumers have ended, and also if the deployment fails. */
  default void stop() {}

  /**
   * A consumer of JSON.
   *
   * @param batches false if each batch must hold one event
   */
  record Consumer(
      Subscription<String> subscription,
      boolean batches,
      Subscriptions.BatchHandler<String> handler) {}
}
