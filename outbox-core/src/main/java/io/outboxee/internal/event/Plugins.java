package io.outboxee.internal.event;

import io.outboxee.Batch;
import io.outboxee.Subscription;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.KnownType;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Settings;
import io.outboxee.support.text.Spelling;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;

/** The plugins of one node, with their consumers. */
public final class Plugins {

  private static final Logger LOG = System.getLogger(Plugins.class.getName());

  private final List<Plugin> plugins;
  private final Catalog catalog;
  private final List<Subscription<String>> subscriptions = new ArrayList<>();
  private final List<Declaration> consumers = new ArrayList<>();

  /** Has each read its settings. Every mistake goes to {@link Settings#refuse}. */
  public Plugins(List<Plugin> plugins, Catalog catalog, Settings settings) {
    this.plugins = List.copyOf(plugins);
    this.catalog = catalog;
    for (Plugin plugin : plugins) {
      plugin.useCatalog(catalog::known);
      for (Plugin.Consumer consumer : plugin.configure(settings)) {
        Subscription<String> subscription = consumer.subscription();
        subscriptions.add(subscription);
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

  /** What reads the messages that they keep. */
  public List<KeptMessage.Reader> keptMessages(Inbox inbox) {
    return plugins.stream().flatMap(plugin -> plugin.keptMessages(inbox).stream()).toList();
  }

  /** Starts them. */
  public void start(Inbox inbox, ThreadFactory threads, Executor context) {
    subscriptions.forEach(this::warnOfMisspeltTopics);
    plugins.forEach(plugin -> plugin.start(inbox, threads, context));
  }

  /** A topic that no class has cannot be refused, since an envelope may name any. */
  private void warnOfMisspeltTopics(Subscription<String> subscription) {
    List<String> known =
        catalog.known().stream().map(KnownType::topic).distinct().sorted().toList();
    for (String typed : subscription.topics()) {
      for (String meant : known) {
        if (!known.contains(typed)
            && !subscription.topics().contains(meant)
            && Spelling.areAlike(typed, meant)) {
          LOG.log(
              Level.WARNING,
              "%s takes the topic '%s', which no event class has. Is it '%s'?"
                  .formatted(subscription.name(), typed, meant));
        }
      }
    }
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
