package io.outboxee.schema.internal;

import static java.util.Objects.requireNonNull;

import io.outboxee.Envelope;
import io.outboxee.PublishValidator;
import io.outboxee.Schemas;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.KnownType;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Settings;
import io.outboxee.spi.store.SchemaStore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives the core its validator, and the application its {@link Schemas}. */
@ApplicationScoped
public class Wiring implements Plugin, PublishValidator {

  private static final Logger LOG = System.getLogger(Wiring.class.getName());
  private static final int RELOAD_SECONDS = 4;

  @Inject SchemaStore store;

  /** It exists only once the core has put its validators in place. */
  @Inject Provider<PayloadFormat> format;

  private volatile Supplier<List<KnownType>> classes = List::of;
  private volatile @Nullable Registry registry;
  private volatile @Nullable Validator validator;
  private volatile boolean enabled;
  private volatile @Nullable ScheduledExecutorService timer;

  @Override
  public void useCatalog(Supplier<List<KnownType>> classes) {
    this.classes = classes;
  }

  @Override
  public List<Plugin.Consumer> configure(Settings settings) {
    var created = new Registry(store, new Names(classes));
    registry = created;
    var policy = Validator.Policy.read(settings);
    enabled = policy.enabled();
    validator = new Validator(policy, created, type -> format.get().codecOf(type));
    return List.of();
  }

  /** Reloads on a thread of its own, so that no business transaction waits for the engine. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void start(Inbox inbox, ThreadFactory threads, Executor context) {
    if (enabled) {
      ScheduledExecutorService started = Executors.newSingleThreadScheduledExecutor(threads);
      timer = started;
      started.scheduleWithFixedDelay(() -> reloadIn(context), 0, RELOAD_SECONDS, TimeUnit.SECONDS);
    }
  }

  private void reloadIn(Executor context) {
    try {
      context.execute(requireNonNull(registry)::reload);
    } catch (RuntimeException e) {
      LOG.log(Level.DEBUG, "The schemas in memory go on applying; the engine logs the outage", e);
    }
  }

  @Override
  public void stop() {
    ScheduledExecutorService started = timer;
    if (started != null) {
      started.shutdownNow();
    }
  }

  @Override
  public void validate(Envelope envelope, String type, String json) {
    requireNonNull(validator).validate(envelope, type, json);
  }

  @Produces
  @ApplicationScoped
  Schemas schemas() {
    return requireNonNull(registry);
  }
}
