package io.outboxee.relay;

/** A bean that adds a value of {@code outbox.relay.<name>.type}. */
public interface TargetType {

  /** That value. */
  String name();

  /**
   * Makes the target of one relay, while the application is deployed. It connects to nothing yet.
   * Mistakes in its settings go to {@link Options#refuse}.
   */
  Target create(Options options);
}
