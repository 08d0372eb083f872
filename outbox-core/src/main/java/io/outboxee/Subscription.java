package io.outboxee;

import java.util.List;

/**
 * Describes a consumer for {@link Subscriptions}. It is immutable: each option returns a copy.
 * Settings under {@code outbox.consumer.<name>.} apply as they do to a {@link Durable} observer.
 *
 * @param name the consumer's stored name
 * @param type the type that it takes, with its subtypes; {@code String} for the JSON of any event
 * @param topics the topics that it takes, or none for all
 * @param from where it starts when the name is new
 * @param isLocal whether this node gets every event, and shares none
 * @param isTransactional whether it runs in a transaction, so that its database writes happen once
 * @param concurrency how many calls may run at once on this node, or 0 for the default
 * @param maxAttempts after how many failed attempts an event is dead, or 0 for the default
 */
public record Subscription<T>(
    String name,
    Class<T> type,
    List<String> topics,
    Durable.From from,
    boolean isLocal,
    boolean isTransactional,
    int concurrency,
    int maxAttempts) {

  /** Copies the topics. */
  public Subscription {
    topics = List.copyOf(topics);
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
}
