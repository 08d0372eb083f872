package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the files in {@code docs/sql} the same as what the store sends. */
class ExpandedSqlTest {

  private static final String COMMAND =
      "mvn test -Dquick -pl outbox-jpa -am -Dtest=ExpandedSqlTest"
          + " -Dsurefire.failIfNoSpecifiedTests=false -Dsql.write";

  private static final String HEADER =
      """
      -- The statements that Outbox EE sends to %s, with default settings and the schema "shop".
      -- The driver gets "?" for each :parameter. "stage" is shown for two events.
      -- Generated from outbox-jpa/src/main/resources, where the comments are. To write it again:
      -- %s

      """;

  @ParameterizedTest
  @MethodSource("io.outboxee.jpa.internal.jdbc.DialectTest#databases")
  void theCommittedFileIsCurrent(String database) throws IOException {
    Path file = Path.of("..", "docs", "sql", database + ".sql");
    String current =
        HEADER.formatted(database, COMMAND) + new ExpandedSql(Dialect.named(database)).readable();
    if (Boolean.getBoolean("sql.write")) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, current);
    }

    assertThat(file)
        .as("The statements have changed. Run this, and commit docs/sql:%n%s%n", COMMAND)
        .hasContent(current);
  }
}
