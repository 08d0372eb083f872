package io.outboxee.relay.contract;

import io.outboxee.ConsumerStatus;
import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.relay.TargetType;
import io.outboxee.relay.internal.http.Routes;
import io.outboxee.relay.internal.wiring.Relays;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.StoreException;
import io.outboxee.test.PluginOutbox;
import io.outboxee.test.TestOutbox;
import jakarta.enterprise.event.Observes;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** An application with relays and one consumer, whose database can be taken away from them. */
public final class Service implements AutoCloseable {

  public static final Jsonb JSONB = JsonbBuilder.create();

  public final TestOutbox outbox;
  public final Routes routes;
  public final List<OrderPlaced> received = new ArrayList<>();
  public final List<Delivery> deliveries = new ArrayList<>();
  public final AtomicInteger failedStores = new AtomicInteger();
  public volatile boolean databaseIsDown;
  private Inbox inbox;

  public Service(Map<String, String> settings, TargetType... types) {
    this(TestOutbox.builder(), settings, types);
  }

  public Service(TestOutbox.Builder builder, Map<String, String> settings, TargetType... types) {
    var relays = new Relays(List.of(types), true, CleanThread.PLAIN);
    routes = relays.routes();
    builder
        .setting("outbox.source", "/shop")
        .setting("outbox.max-payload", "64KiB")
        .setting("outbox.retry.max-delay", "10s")
        .setting("outbox.retry.max-attempts", "1000000");
    settings.forEach(builder::setting);
    outbox = PluginOutbox.start(builder, new WithOutages(relays), this);
  }

  /** Puts a prefix before each key. The changes are keys and values in turn. */
  public static Map<String, String> under(
      String prefix, Map<String, String> settings, String... changes) {
    Map<String, String> all = new HashMap<>(Map.of(prefix + "topics", "orders"));
    settings.forEach((key, value) -> all.put(prefix + key, value));
    for (int i = 0; i < changes.length; i += 2) {
      all.put(prefix + changes[i], changes[i + 1]);
    }
    return all;
  }

  /** Waits for a condition, doing something before each look at it. */
  public static void await(Runnable step, Callable<Boolean> condition) {
    Awaitility.await()
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(Long.getLong("patience", 240)))
        .until(
            () -> {
              step.run();
              return condition.call();
            });
  }

  @Durable("orders")
  public void observe(@Observes OrderPlaced event, Delivery delivery) {
    received.add(event);
    deliveries.add(delivery);
  }

  /** Stores events as a route does. */
  public Inbox inbox() {
    return inbox;
  }

  /** Publishes in one transaction, and returns the ids. */
  public List<String> publish(Object... events) {
    List<String> ids = new ArrayList<>();
    outbox.inTransaction(() -> Stream.of(events).map(outbox::publish).forEach(ids::add));
    return ids;
  }

  /** How many events the relay {@code out} has not finished. */
  public long unsent() {
    ConsumerStatus status = outbox.admin().status("relay.out");
    return status.pending() + status.parked() + status.dead();
  }

  /** Retries until the relay {@code out} has finished every event. */
  public void sendAll() {
    await(() -> outbox.advance(Duration.ofSeconds(15)), () -> unsent() == 0);
  }

  /** The errors of the events that the relay {@code out} will try again. */
  public List<String> errors() {
    return outbox.admin().find(Failures.retrying("relay.out"), 100).stream()
        .map(FailedEvent::error)
        .toList();
  }

  /** The messages that the route {@code in} has kept, oldest first. */
  public List<FailedEvent> kept() {
    return outbox.admin().find(Failures.dead("inbound.in"), 100).stream()
        .sorted(Comparator.comparingLong(FailedEvent::position))
        .toList();
  }

  @Override
  public void close() {
    outbox.close();
  }

  private final class WithOutages implements Plugin {
    private final Relays relays;

    WithOutages(Relays relays) {
      this.relays = relays;
    }

    @Override
    public List<Plugin.Consumer> configure(Settings settings) {
      return relays.configure(settings);
    }

    @Override
    public void start(Inbox inbox, ThreadFactory threads, Executor context) {
      Service.this.inbox = inbox;
      relays.start(new Flaky(inbox, Service.this), threads, context);
    }

    @Override
    public Optional<KeptMessage.Reader> keptMessages(Inbox inbox) {
      return relays.keptMessages(inbox);
    }

    @Override
    public void stop() {
      relays.stop();
    }
  }

  private record Flaky(Inbox inbox, Service service) implements Inbox {
    @Override
    public int maxPayload() {
      return inbox.maxPayload();
    }

    @Override
    public Optional<Class<?>> classOf(String type) {
      return inbox.classOf(type);
    }

    @Override
    public Staged accept(Received event) {
      return inbox.accept(event);
    }

    @Override
    public void store(List<Staged> events) throws Exception {
      if (service.databaseIsDown) {
        service.failedStores.incrementAndGet();
        throw new StoreException("The database is down", null);
      }
      inbox.store(events);
    }
  }
}
