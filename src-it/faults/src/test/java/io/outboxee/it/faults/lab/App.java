package io.outboxee.it.faults.lab;

import io.outboxee.it.faults.app.Effect;
import io.outboxee.it.faults.app.Sale;
import io.outboxee.it.faults.app.consumers.Book;
import io.outboxee.it.faults.app.consumers.Index;
import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.app.consumers.Stock;
import io.outboxee.it.harness.Wars;
import jakarta.persistence.Entity;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** The lab's application with some more classes, such as consumers, and some settings. */
public record App(
    List<Class<?>> classes, Map<String, String> settings, Consumer<WebArchive> additions) {
  /** With a consumer of each kind. */
  public static final App FULL = of(Mail.class, Index.class, Book.class, Stock.class);

  /** The consumers of {@link #FULL}. */
  public static final List<String> ALL = List.of(Mail.MAIL, Index.INDEX, Book.BOOK, Stock.STOCK);

  /** The lease of rows that wait for one to run out. */
  public static final Duration SHORT_LEASE = Duration.ofSeconds(4);

  static final String FILE = "lab.war";

  /** With these classes and the default settings. */
  public static App of(Class<?>... classes) {
    return new App(List.of(classes), Map.of(), war -> {});
  }

  /** With more classes. */
  public App and(Class<?>... more) {
    return new App(Stream.concat(classes.stream(), Stream.of(more)).toList(), settings, additions);
  }

  /** With more in its archive, such as libraries. */
  public App adding(Consumer<WebArchive> more) {
    return new App(classes, settings, additions.andThen(more));
  }

  /** With a setting. */
  public App set(String key, Object value) {
    var more = new HashMap<>(settings);
    more.put(key, value.toString());
    return new App(classes, more, additions);
  }

  /** With the {@link #SHORT_LEASE}. */
  public App shortLease() {
    return set("outbox.lease", SHORT_LEASE);
  }

  /** With retries that start after a tenth of a second. */
  public App quickRetries() {
    return set("outbox.retry.initial-delay", "100ms");
  }

  /** With no consumer running on the node. */
  public App publishOnly() {
    return set("outbox.workers.enabled", false);
  }

  /** Publishes what the static method {@code of(Order)} of a class returns. */
  public App publishing(Class<?> event) {
    return set("lab.event", event.getName());
  }

  WebArchive war(Path folder) {
    Class<?>[] entities =
        Stream.concat(Stream.of(Sale.class, Effect.class), classes.stream())
            .filter(type -> type.isAnnotationPresent(Entity.class))
            .toArray(Class<?>[]::new);
    WebArchive war =
        Wars.war(FILE, entities)
            .addAsLibrary(Wars.jar("outbox-sse-jaxrs"))
            .addPackage(Sale.class.getPackage())
            .addClasses(classes.toArray(Class<?>[]::new));
    additions.accept(war);
    return Wars.withSettings(
        war,
        set("lab.folder", folder)
            .set("outbox.sse.public-topics", "orders")
            .set("outbox.sse.heartbeat", "1s")
            .settings());
  }
}
