package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.LogStore;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL: fewer round trips, signals between nodes, and a scan that an old snapshot cannot
 * slow.
 */
final class PostgreSql extends Dialect {

  private volatile @Nullable Predicate<Connection> open;

  PostgreSql() {
    super("PostgreSQL", 13, 0);
  }

  @Override
  List<String> requests(List<String> statements) {
    return List.of(String.join("; ", statements));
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

  /**
   * Every staged row that the snapshot saw is gone, up to the id. Transaction ids mean nothing
   * after a restore, so this holds only in one era: the life of one server process and one table
   * file.
   */
  private record Bound(String snapshot, long id, String era) {
    static final Bound NONE = new Bound("1:1:", 0, "");
  }

  private static final class Kept extends Attachment {

    /** Null behind a pooler, where a session's state would leak to other clients. */
    private final @Nullable PgDriver driver;

    private Bound bound = Bound.NONE;
    private Bound lastPick = Bound.NONE;

    /**
     * Whether the rows picked last had no given id and no due time, as the next will likely not.
     */
    private boolean plain;

    private boolean more;
    private boolean listening;

    Kept(@Nullable PgDriver driver) {
      this.driver = driver;
    }

    @Override
    List<StagedRow> pickStaged(Sql sql) throws SQLException {
      List<StagedRow> rows =
          afterBound(sql, "pick-staged")
              .list(
                  row -> {
                    if (row.getLong("id") == 0) {
                      lastPick = new Bound(row.getString("snapshot"), 0, row.getString("era"));
                    }
                    return StagedRow.of(row);
                  });
      if (bound.equals(Bound.NONE) || bound.era().equals(lastPick.era())) {
        plain = rows.stream().allMatch(row -> row.givenId().isEmpty() && row.dueAt() == 0);
        return rows.subList(1, rows.size());
      }
      bound = Bound.NONE;
      return pickStaged(sql);
    }

    @Override
    void movedUpTo(long id) {
      bound = new Bound(lastPick.snapshot(), id, lastPick.era());
    }

    @Override
    Optional<LogStore.Pass> sequencePlain(Sql sql, Mark seen, long token, int readBytes)
        throws SQLException {
      if (!plain || driver == null) {
        return Optional.empty();
      }
      List<Logged> read = new ArrayList<>();
      var rows = new EventRows();
      Query pass =
          afterBound(sql, "sequence-plain")
              .with("era", bound.era())
              .with("token", token)
              .with("mostBytes", JdbcLog.MAX_BYTES)
              .with("after", seen.position())
              .with("upTo", seen.position() + (readBytes > 0 ? LogStore.PAGE : 0))
              .with("maxBytes", readBytes)
              .reading("snapshot", this::noteMove)
              .reading("payload", row -> read.add(rows.logged(row)));
      // The driver begins the transaction in the same request, and the entry commits it.
      sql.connection().setAutoCommit(false);
      LogStore.Head head = HeadRow.from(pass, seen).head();
      sql.connection().commit();
      sql.connection().setAutoCommit(true);
      return plain ? Optional.of(new LogStore.Pass(head, more, read)) : Optional.empty();
    }

    private void noteMove(ResultSet row) throws SQLException {
      plain = row.getBoolean("plain");
      more = row.getInt("total") == LogStore.PAGE;
      if (plain) {
        long id = more ? row.getLong("last_id") : Long.MAX_VALUE;
        bound = new Bound(row.getString("snapshot"), id, bound.era());
      }
    }

    private Query afterBound(Sql sql, String name) {
      return sql.named(name)
          .with("staged", sql.statements().names().table("staged"))
          .with("snapshot", bound.snapshot())
          .with("bound", bound.id());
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
