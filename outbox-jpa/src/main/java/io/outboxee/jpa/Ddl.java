package io.outboxee.jpa;

import io.outboxee.jpa.internal.jdbc.Migration;

/**
 * Prints the migrations for a DBA: {@code java -cp 'WEB-INF/lib/*' io.outboxee.jpa.Ddl postgresql
 * [prefix [schema]]}.
 */
public final class Ddl {

  private Ddl() {}

  /** Takes the database, and optionally the table prefix and the schema. */
  public static void main(String[] arguments) {
    try {
      if (arguments.length < 1 || arguments.length > 3) {
        throw new IllegalArgumentException(
            "Usage: io.outboxee.jpa.Ddl <database> [<table prefix> [<schema>]]");
      }
      System.out.print(
          Migration.script(
              arguments[0],
              arguments.length > 1 ? arguments[1] : "",
              arguments.length > 2 ? arguments[2] : ""));
    } catch (IllegalArgumentException | IllegalStateException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }
}
