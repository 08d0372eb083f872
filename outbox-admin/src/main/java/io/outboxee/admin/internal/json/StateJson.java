package io.outboxee.admin.internal.json;

import io.outboxee.EventReport;

/** The state of an event, as the REST API spells it. */
public enum StateJson {
  PENDING,
  RUNNING,
  HELD,
  RETRYING,
  DEAD,
  FINISHED;

  /** The switch stops the build when the Java API gains or renames a state. */
  static StateJson of(EventReport.State state) {
    return switch (state) {
      case PENDING -> PENDING;
      case RUNNING -> RUNNING;
      case HELD -> HELD;
      case RETRYING -> RETRYING;
      case DEAD -> DEAD;
      case FINISHED -> FINISHED;
    };
  }
}
