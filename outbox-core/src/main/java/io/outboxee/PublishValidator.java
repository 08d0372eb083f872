package io.outboxee;

/** A bean that sees each event before it is stored, and may refuse it. */
public interface PublishValidator {

  /**
   * Throws to refuse the event. The exception reaches the caller of {@link Outbox#publish}.
   *
   * @param envelope the event, with its final id, key, topic and headers
   * @param type the stored name of its type
   * @param json its payload as it would be stored
   */
  void validate(Envelope envelope, String type, String json);
}
