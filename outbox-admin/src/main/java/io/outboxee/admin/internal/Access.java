package io.outboxee.admin.internal;

import io.outboxee.spi.Settings;
import java.security.Principal;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who may use the console: viewers read, and operators also see payloads and make changes. */
record Access(List<String> viewers, List<String> operators) {

  private static final String VIEWERS = "outbox.admin.viewer-roles";
  private static final String OPERATORS = "outbox.admin.operator-roles";

  /** Someone who has logged in and has one of the roles. */
  record User(String name, boolean operator) {

    void requireOperator() {
      if (!operator) {
        throw new Problem(403, "You may only look. A change needs a role in " + OPERATORS + ".");
      }
    }
  }

  static Access read(Settings settings) {
    for (String key : List.of(VIEWERS, OPERATORS)) {
      if (settings.list(key).contains("*")) {
        settings.refuse(key + " has '*', but takes no patterns. Name each role.");
      }
    }
    return new Access(settings.list(VIEWERS), settings.list(OPERATORS));
  }

  void requireOpen() {
    if (viewers.isEmpty() && operators.isEmpty()) {
      throw new Problem(
          404, "The console is closed until " + VIEWERS + " or " + OPERATORS + " is set.");
    }
  }

  User admit(@Nullable Principal caller, Predicate<String> hasRole) {
    if (caller == null) {
      throw new Problem(
          401,
          "Log in first. To be asked, put a security constraint on /outbox/admin/* in web.xml.");
    }
    boolean operator = operators.stream().anyMatch(hasRole);
    if (!operator && viewers.stream().noneMatch(hasRole)) {
      throw new Problem(
          403,
          "You have no role in %s or %s. On Liberty a role counts only if web.xml declares it."
              .formatted(VIEWERS, OPERATORS));
    }
    return new User(caller.getName(), operator);
  }
}
