package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Receipts;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL: fewer round trips, signals between nodes, and a scan that an old snapshot cannot
 * slow.
 */
final class PostgreSql extends Dialect {

  PostgreSql() {
    super("PostgreSQL", 13, 0);
  }

  @Override
  boolean sendsScripts() {
    return true;
  }

  @Override
  boolean migratesAtomically() {
    return true;
  }

  @Override
  Attachment attach(Sql sql) throws SQLException {
    PgDriver driver = PgDriver.ofDirectConnection(sql).orElse(null);
    if (driver != null) {
      sql.named("tune-session").run();
    }
    return new Kept(driver);
  }

  @Override
  JdbcReceipts.Taken takeReceipts(Sql sql, List<Receipts.Receipt> receipts) throws SQLException {
    var taken = new JdbcReceipts.Taken();
    taken.readFrom(JdbcReceipts.bind(sql.named("take-receipts"), receipts));
    return taken;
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
    private boolean listening;

    Kept(@Nullable PgDriver driver) {
      this.driver = driver;
    }

    @Override
    List<StagedRow> pickStaged(Sql sql) throws SQLException {
      List<StagedRow> rows =
          sql.named("pick-staged")
              .with("staged", sql.statements().names().table("staged"))
              .with("snapshot", bound.snapshot())
              .with("after", bound.id())
              .list(
                  row -> {
                    if (row.getLong("id") == 0) {
                      lastPick = new Bound(row.getString("snapshot"), 0, row.getString("era"));
                    }
                    return StagedRow.of(row);
                  });
      if (bound.equals(Bound.NONE) || bound.era().equals(lastPick.era())) {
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
