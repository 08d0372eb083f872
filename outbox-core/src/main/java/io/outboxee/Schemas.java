package io.outboxee;

import java.time.Instant;
import java.util.List;

/**
 * The JSON Schemas of events, by topic and type. It is a bean if the application has {@code
 * outbox-schema}. No call joins the caller's transaction.
 */
public interface Schemas {
  /** The newest version of every schema, by topic and type. */
  List<Version> list();

  /** All versions of one schema, oldest first, or none. The last is the one that applies. */
  List<Version> versions(String topic, String type);

  /**
   * Adds a version, unless the newest one says the same.
   *
   * @param force whether to accept a change that would break readers of an earlier version, or a
   *     first version under names that look like a slip for those of an event class
   * @return the version that now applies
   * @throws BreakingChange for such a change, unless it is forced
   * @throws IllegalArgumentException if a name or the schema is refused; the message says why
   */
  Version add(String topic, String type, String json, boolean force);

  /**
   * Removes a schema with all its versions.
   *
   * @return false if there was none
   */
  boolean remove(String topic, String type);

  /**
   * One version of a schema.
   *
   * @param topic the topic of the events that it describes
   * @param type the stored name of their type
   * @param number its number, from 1
   * @param json the JSON Schema
   * @param addedAt when it was added, on the database's clock
   */
  record Version(String topic, String type, int number, String json, Instant addedAt) {}

  /** Says which parts of a new schema would break readers of an earlier version. */
  final class BreakingChange extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** The message lists them. */
    public BreakingChange(String message) {
      super(message);
    }
  }
}
