package io.outboxee.it.bench.app;

/** A consumer of the outbox, or a task of db-scheduler. */
public record Consumer(String name, String topic, Effect effect) {

  /** The {@code @Durable} method of a CDI bean. */
  public static final Consumer OBSERVER = new Consumer("observer", Sale.TOPIC, Effect.NOTHING);

  /** The {@code @Durable} method of an EJB. */
  public static final Consumer EJB = new Consumer("ejb", "ejb", Effect.NOTHING);

  /** What it does beside noting that the event arrived. */
  public enum Effect {
    NOTHING,
    NOTHING_IN_BATCHES,
    /** Writes one row in a transaction. */
    WRITE,
    WRITE_IN_BATCHES,
    /** Sends it to Kafka. The outbox does that with a relay, and not with a subscription. */
    SEND,
    /** Blocks for 20 ms, with concurrency 64. */
    BLOCK,
    /** Fails the first attempt of one event in a hundred. */
    FAIL_SOME,
    /** Makes its first event dead. */
    KILL_FIRST
  }

  /** One with a topic of its own. */
  public static Consumer of(String name, Effect effect) {
    return new Consumer(name, name, effect);
  }

  /**
   * Whether it is always there. The others subscribe for their turn, and cost nothing outside it.
   */
  public boolean standing() {
    return equals(OBSERVER) || equals(EJB);
  }
}
