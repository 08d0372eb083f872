package io.outboxee.test;

import io.outboxee.ContextPropagator;
import io.outboxee.Durable;
import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.OutboxAdmin;
import io.outboxee.PayloadCodec;
import io.outboxee.PublishValidator;
import io.outboxee.Subscriptions;
import io.outboxee.node.DurableMethods;
import io.outboxee.node.Node;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.runtime.Beans;
import io.outboxee.spi.runtime.Discovery;
import io.outboxee.spi.runtime.DurableMethod;
import io.outboxee.spi.runtime.OutboxRuntime;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import io.outboxee.test.internal.MemoryStore;
import io.outboxee.test.internal.Timeline;
import jakarta.json.bind.Jsonb;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Outbox} in memory: the real engine and the real checks of an event, with a clock that
 * stands still until the test moves it. Consumers run only inside {@link #deliver} and {@link
 * #advance}, on the calling thread. For one thread.
 */
public final class TestOutbox implements Outbox, AutoCloseable {

  /** Long enough for the engine to do all that is due, and to save it. */
  private static final long SETTLE_MILLIS = 6000;

  private final Timeline timeline;
  private final MemoryStore store;
  private final Node node;
  private final Settings settings;
  private final Duration dedupWindow;
  private final List<Published> published = new ArrayList<>();
  private boolean hasDelivered;
  private Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);

  private TestOutbox(Builder builder) {
    settings = Settings.of(builder.settings);
    dedupWindow = EngineSettings.read(settings).dedupWindow();
    store = new MemoryStore(() -> now.toEpochMilli());
    timeline = new Timeline(new Random(0), store::outsideTransaction);
    timeline.holdWorkers(true);
    var discovery = new Discovery(List.copyOf(builder.methods), List.of(), List.of());
    node =
        new Node(
            "test",
            new TestRuntime(settings, discovery, builder.beans(), store, timeline.newThreads()));
    node.start(Thread::new, Runnable::run);
  }

  /** An outbox with the default settings. */
  public static TestOutbox create() {
    return builder().build();
  }

  /** Begins an outbox with settings or beans. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Makes consumers of an object's {@link Durable} methods.
   *
   * @return the object
   * @throws IllegalArgumentException if it has none
   */
  public <T> T observe(T consumer) {
    node.deploy(methodsOf(consumer));
    return consumer;
  }

  private static List<DurableMethod> methodsOf(Object consumer) {
    List<DurableMethod> methods = DurableMethods.of(consumer);
    if (methods.isEmpty()) {
      throw new IllegalArgumentException(
          "%s has no @Durable method. Pass an instance of the bean, with @Durable on its observers."
              .formatted(consumer.getClass().getName()));
    }
    return methods;
  }

  /**
   * Runs work in a transaction, which commits unless the work throws. Inside another it joins that,
   * as {@code @Transactional} does.
   */
  public void inTransaction(Runnable work) {
    store.joinOrBegin(work);
  }

  /** Publishes inside {@link #inTransaction} or a transactional consumer. */
  @Override
  public String publish(Object event) {
    Object bare = event instanceof Envelope envelope ? envelope.event() : event;
    return node.outbox(staged -> remember(new Published(objectOf(bare, staged), staged)))
        .publish(event);
  }

  private Object objectOf(Object event, Staged staged) {
    return event instanceof Envelope.Json json
        ? node.format().read(staged.event(), node.inbox().classOf(json.type()).orElseThrow())
        : event;
  }

  /** Needs a transaction, as on a server. There are no savepoints here. */
  @Override
  public void flush() {
    node.outbox().flush();
  }

  private void remember(Published entry) {
    store.current().write(() -> published.add(entry));
  }

  /**
   * The events of a type whose transactions have committed, in that order. A given id counts once.
   */
  public <T> List<T> published(Class<T> type) {
    store.sequence(dedupWindow);
    return published.stream()
        .filter(entry -> !store.wasDuplicate(entry.staged()))
        .map(Published::event)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /** Runs the consumers until nothing more is due. Events that they publish are delivered too. */
  public void deliver() {
    if (!hasDelivered) {
      hasDelivered = true;
      settings.warnOfUnread();
    }
    timeline.holdWorkers(false);
    try {
      long workers;
      do {
        workers = timeline.workersStarted();
        timeline.runFor(SETTLE_MILLIS);
      } while (timeline.workersStarted() > workers);
    } finally {
      timeline.holdWorkers(true);
    }
  }

  /** Moves the clock, delivering delayed events and retries as they fall due on the way. */
  public void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("The clock cannot go back by " + time + ".");
    }
    Instant target = now.plus(time);
    deliver();
    while (now.isBefore(target)) {
      Duration rest = Duration.between(now, target);
      Duration step =
          Collections.min(
              List.of(rest, Duration.ofMillis(store.nextDueIn().orElse(Long.MAX_VALUE))));
      now = now.plus(step);
      store.renewLeases(step);
      deliver();
    }
  }

  /** The time on this outbox's clock. */
  public Instant now() {
    return now;
  }

  /** Status, dead events and the operator's actions. */
  public OutboxAdmin admin() {
    return node.admin();
  }

  /** Consumers that are not methods. */
  public Subscriptions subscriptions() {
    return node.subscriptions();
  }

  /** Where {@code outbox-schema} keeps its schemas. */
  SchemaStore schemaStore() {
    return node.schemas();
  }

  @Override
  public void close() {
    node.stop();
  }

  private record Published(Object event, Staged staged) {}

  private record TestRuntime(
      Settings settings, Discovery discovery, Beans beans, Store store, Scheduler scheduler)
      implements OutboxRuntime {}

  private record GivenBeans(
      Optional<Jsonb> jsonb,
      Optional<PayloadCodec> codec,
      List<ContextPropagator> propagators,
      List<PublishValidator> validators,
      List<Plugin> plugins)
      implements Beans {}

  /** The settings and beans of a {@link TestOutbox}. */
  public static final class Builder {

    private final Map<String, String> settings = new HashMap<>();
    private final List<ContextPropagator> propagators = new ArrayList<>();
    private final List<PublishValidator> validators = new ArrayList<>();
    private final List<Plugin> plugins = new ArrayList<>();
    private final List<DurableMethod> methods = new ArrayList<>();
    private @Nullable Jsonb jsonb;
    private @Nullable PayloadCodec codec;

    private Builder() {}

    /** Sets a key, such as {@code outbox.retry.max-attempts}. */
    public Builder setting(String key, String value) {
      if (!Settings.canonical(key).startsWith("outbox.")) {
        throw new IllegalArgumentException(
            "'%s' is no setting. Begin it with 'outbox.'.".formatted(key));
      }
      settings.put(key, value);
      return this;
    }

    /** Uses the application's own JSON-B. */
    public Builder jsonb(Jsonb jsonb) {
      this.jsonb = jsonb;
      return this;
    }

    /** Uses the application's own codec for new events. */
    public Builder codec(PayloadCodec codec) {
      this.codec = codec;
      return this;
    }

    /** Adds a propagator. */
    public Builder propagator(ContextPropagator propagator) {
      propagators.add(propagator);
      return this;
    }

    /** Adds a validator. */
    public Builder validator(PublishValidator validator) {
      validators.add(validator);
      return this;
    }

    /** Adds another module of the library, such as the relays. */
    Builder plugin(Plugin plugin) {
      plugins.add(plugin);
      return this;
    }

    /** Like {@link TestOutbox#observe}, before any plugin starts. */
    Builder observe(Object consumer) {
      methods.addAll(methodsOf(consumer));
      return this;
    }

    /** Starts the outbox. */
    public TestOutbox build() {
      return new TestOutbox(this);
    }

    private Beans beans() {
      return new GivenBeans(
          Optional.ofNullable(jsonb), Optional.ofNullable(codec), propagators, validators, plugins);
    }
  }
}
