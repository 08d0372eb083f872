package io.outboxee.internal.event;

import io.outboxee.Batch;
import io.outboxee.Subscription;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;

/** The plugins of one node, with their consumers. */
public final class Plugins {

  private final List<Plugin> plugins;
  private final List<Declaration> consumers = new ArrayList<>();

  /** Has each read its settings. Every mistake goes to {@link Settings#refuse}. */
  public Plugins(List<Plugin> plugins, Catalog catalog, Settings settings) {
    this.plugins = List.copyOf(plugins);
    for (Plugin plugin : plugins) {
      for (Plugin.Consumer consumer : plugin.configure(settings)) {
        Subscription<String> subscription = consumer.subscription();
        try {
          consumers.add(Declaration.of(subscription, target(consumer), catalog, settings));
        } catch (IllegalArgumentException e) {
          settings.refuse(subscription.name() + ": " + e.getMessage());
        }
      }
    }
  }

  /** Their consumers. */
  public List<Declaration> consumers() {
    return List.copyOf(consumers);
  }

  /** Starts them. */
  public void start(Inbox inbox, ThreadFactory threads, Executor context) {
    plugins.forEach(plugin -> plugin.start(inbox, threads, context));
  }

  /** Stops them. */
  public void stop() {
    plugins.forEach(Plugin::stop);
  }

  @SuppressWarnings("unchecked") // The router gives a consumer of JSON only strings.
  private static Target target(Plugin.Consumer consumer) {
    return new Target(
        String.class,
        consumer.subscription().topics(),
        consumer.batches(),
        consumer.subscription().isTransactional(),
        consumer.handler().getClass().getNestHost(),
        (taken, delivery) -> {
          Object batch =
              consumer.batches() ? taken : new EventBatch(List.of(taken), List.of(delivery));
          consumer.handler().handle((Batch<String>) batch);
        });
  }
}
