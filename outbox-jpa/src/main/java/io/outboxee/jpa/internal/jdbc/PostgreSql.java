package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.PassRows.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL: fewer round trips, signals between nodes, and a scan that an old snapshot cannot
 * slow.
 */
final class PostgreSql extends Dialect {

  private final boolean joinsStatements;
  private volatile @Nullable Predicate<Connection> open;

  PostgreSql() {
    this(true);
  }

  private PostgreSql(boolean joinsStatements) {
    super("PostgreSQL", 13, 0);
    this.joinsStatements = joinsStatements;
  }

  /** With {@code prepareThreshold=-1} the driver mixes up the results of joined statements. */
  @Override
  Dialect fittedTo(Connection connection) {
    return new PostgreSql(!PgDriver.forcesBinary(connection));
  }

  @Override
  List<String> requests(List<String> statements) {
    return joinsStatements ? List.of(String.join("; ", statements)) : statements;
  }

  @Override
  boolean isIntact(Connection connection) throws SQLException {
    Predicate<Connection> test = open;
    if (test == null) {
      test = PgDriver.openTransactions(connection);
      open = test;
    }
    return test.test(connection);
  }

  @Override
  Attachment attach(Sql sql) throws SQLException {
    PgDriver driver = PgDriver.ofDirectConnection(sql).orElse(null);
    if (driver != null) {
      sql.named("tune-session").run();
    }
    return new Kept(driver);
  }

  private static final class Kept extends Attachment {

    /** Null behind a pooler, where a session's state would leak to other clients. */
    private final @Nullable PgDriver driver;

    private final PgStaged staged = new PgStaged();
    private boolean listening;

    Kept(@Nullable PgDriver driver) {
      this.driver = driver;
    }

    @Override
    List<Row> pickStaged(Sql sql) throws SQLException {
      return staged.pick(sql);
    }

    @Override
    List<Row> sweepStaged(Sql sql) throws SQLException {
      return staged.sweep(sql);
    }

    /** After a move by logical replication the sequence of ids starts over, below the rows'. */
    @Override
    void delay(Sql sql, List<Long> ids) throws SQLException {
      long highest = sql.named("highest-delayed").number().orElse(0);
      List<Long> added = sql.named("delay").with("ids", ids).list(row -> row.getLong(1));
      if (added.size() < ids.size() || Collections.min(added) <= highest) {
        sql.named("delay-after")
            .with("added", added)
            .with("ids", ids)
            .with("highest", highest)
            .run();
      }
    }

    @Override
    void movedUpTo(long id) {
      staged.movedUpTo(id);
    }

    @Override
    Optional<LogStore.Pass> sequencePlain(Sql sql, Mark seen, long token, int readBytes)
        throws SQLException {
      return driver == null ? Optional.empty() : staged.sequencePlain(sql, seen, token, readBytes);
    }

    @Override
    boolean sharesSession() {
      return driver == null;
    }

    @Override
    boolean hasSignals() {
      return driver != null;
    }

    @Override
    boolean awaitSignal(Sql sql, long millis) throws SQLException {
      if (driver == null) {
        return false;
      }
      if (!listening) {
        sql.named("listen").run();
        listening = true;
        return true; // Signals sent before now were missed.
      }
      String self = sql.statements().fragment("sender");
      return driver.awaitNotifications(millis).stream().anyMatch(sender -> !sender.equals(self));
    }

    @Override
    void detach(Sql sql) throws SQLException {
      if (driver != null) {
        sql.named("restore-session").run();
        driver.awaitNotifications(-1);
      }
    }
  }
}
