package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Staged;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;

/** MariaDB, which can look for a deadlock in the request that stages an event. */
final class MariaDb extends MySql {

  MariaDb() {
    super("MariaDB", 10, 11);
  }

  /**
   * It keeps a statement's errors even beyond the end of the transaction. Old ones are cleared,
   * since after this query they would look new.
   */
  @Override
  void requireNotUndone(Sql sql) throws SQLException {
    OptionalLong undone = sql.named("undone-if-errors").number();
    if (undone.orElse(0) > 0) {
      super.requireNotUndone(sql);
    }
    if (undone.isPresent()) {
      sql.named("clear-errors").run();
    }
  }

  @Override
  void stageOne(Sql sql, Staged event) throws SQLException {
    Statements statements = sql.statements();
    try (PreparedStatement insert =
        sql.connection().prepareStatement(statements.fragment("stage-unless-undone"))) {
      insert.setString(1, statements.fragment("stage-nothing"));
      insert.setString(2, statements.fragment("stage-one"));
      EventRows.bind(this, insert, 2, event);
      if (insert.executeUpdate() == 1) {
        return;
      }
    }
    super.requireNotUndone(sql);
    StagedInsert.all(sql, List.of(event));
  }
}
