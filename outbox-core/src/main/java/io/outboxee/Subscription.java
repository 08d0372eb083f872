package io.outboxee;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes a consumer for {@link Subscriptions}. It is immutable: each option returns a copy.
 * Settings under {@code outbox.consumer.<name>.} apply as they do to a {@link Durable} observer.
 */
public final class Subscription<T> {

  private final String name;
  private final Class<T> type;
  private final List<String> topics;
  private final Durable.From from;
  private final boolean isLocal;
  private final boolean isTransactional;
  private final int concurrency;
  private final int maxAttempts;

  private Subscription(
      String name,
      Class<T> type,
      List<String> topics,
      Durable.From from,
      boolean isLocal,
      boolean isTransactional,
      int concurrency,
      int maxAttempts) {
    this.name = name;
    this.type = type;
    this.topics = topics;
    this.from = from;
    this.isLocal = isLocal;
    this.isTransactional = isTransactional;
    this.concurrency = concurrency;
    this.maxAttempts = maxAttempts;
  }

  /** A consumer of a type and its subtypes. */
  public static <T> Subscription<T> of(String name, Class<T> type) {
    return new Subscription<>(name, type, List.of(), Durable.From.NOW, false, false, 0, 0);
  }

  /** A consumer of the JSON of events of any type. */
  public static Subscription<String> json(String name) {
    return of(name, String.class);
  }

  /** Takes only these topics. */
  public Subscription<T> topics(String... topics) {
    return new Subscription<>(
        name, type, List.of(topics), from, isLocal, isTransactional, concurrency, maxAttempts);
  }

  /** Starts there, if the name is new. */
  public Subscription<T> from(Durable.From from) {
    return new Subscription<>(
        name, type, topics, from, isLocal, isTransactional, concurrency, maxAttempts);
  }

  /**
   * Gets every event on this node, for as long as it is subscribed: to keep a cache, for example.
   */
  public Subscription<T> local() {
    return new Subscription<>(
        name, type, topics, from, true, isTransactional, concurrency, maxAttempts);
  }

  /** Runs in a transaction, so that its database writes happen once. */
  public Subscription<T> transactional() {
    return new Subscription<>(name, type, topics, from, isLocal, true, concurrency, maxAttempts);
  }

  /** Runs at most this many calls at once on this node. */
  public Subscription<T> concurrency(int concurrency) {
    return new Subscription<>(
        name, type, topics, from, isLocal, isTransactional, concurrency, maxAttempts);
  }

  /** Makes an event dead after this many failed attempts. */
  public Subscription<T> maxAttempts(int maxAttempts) {
    return new Subscription<>(
        name, type, topics, from, isLocal, isTransactional, concurrency, maxAttempts);
  }

  /** The consumer's stored name. */
  public String name() {
    return name;
  }

  /** The type that it takes, with its subtypes; {@code String} for the JSON of any event. */
  public Class<T> type() {
    return type;
  }

  /** The topics that it takes, or none for all. */
  public List<String> topics() {
    return topics;
  }

  /** Where it starts when the name is new. */
  public Durable.From from() {
    return from;
  }

  /** Whether this node gets every event, and shares none. */
  public boolean isLocal() {
    return isLocal;
  }

  /** Whether it runs in a transaction. */
  public boolean isTransactional() {
    return isTransactional;
  }

  /** How many calls may run at once on this node, or 0 for the default. */
  public int concurrency() {
    return concurrency;
  }

  /** After how many failed attempts an event is dead, or 0 for the default. */
  public int maxAttempts() {
    return maxAttempts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subscription<?> that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "Subscription" + parts();
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(
        name, type, topics, from, isLocal, isTransactional, concurrency, maxAttempts);
  }
}
