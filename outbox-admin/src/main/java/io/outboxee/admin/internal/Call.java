package io.outboxee.admin.internal;

import io.outboxee.OutboxAdmin;
import io.outboxee.Schemas;
import io.outboxee.spi.StreamStatus;
import io.outboxee.spi.store.LogStore;
import io.outboxee.support.Causes;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A request that has been let in.
 *
 * @param admin logs changes under the user's name
 */
record Call(Access.User user, Fields fields, OutboxAdmin admin, Modules modules) {

  private static final long DEFAULT_LIMIT = 50;
  private static final Pattern CLASS_NAME =
      Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z][\\w$]*(?=: |$)");

  /** What the application has of the optional modules. */
  record Modules(Optional<Schemas> schemas, Optional<StreamStatus> streams) {}

  String consumer() {
    return fields.required("consumer");
  }

  long position() {
    return fields.position("position").orElseThrow();
  }

  long upTo() {
    return fields.position("upTo").orElse(Long.MAX_VALUE);
  }

  int limit() {
    return fields.number("limit", LogStore.PAGE).orElse(DEFAULT_LIMIT).intValue();
  }

  /** An error's message may quote the payload, so a viewer gets only the root exception's class. */
  String shown(String error) {
    if (user.operator() || error.isEmpty()) {
      return error;
    }
    Matcher name = CLASS_NAME.matcher(Causes.summary(error));
    return name.lookingAt() ? name.group() : "An error that only operators see";
  }
}
