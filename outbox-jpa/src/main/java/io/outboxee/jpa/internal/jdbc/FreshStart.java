package io.outboxee.jpa.internal.jdbc;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Puts back the rows that the migrations made, in tables that were emptied, as an application's
 * tests do between cases. Events that were staged since are kept, and delivered as usual.
 */
final class FreshStart {

  private static final Logger LOG = System.getLogger(FreshStart.class.getName());

  private FreshStart() {}

  /** Does what is needed, if all tables are there, and tells whether the head is there now. */
  static boolean ifEmptied(KeptConnection connection) {
    boolean whole = connection.call(sql -> new Catalog(sql).missing().isEmpty());
    if (whole && connection.call(sql -> !has(sql, "head") || !has(sql, "history"))) {
      connection.transact(FreshStart::refill);
      connection.close(); // Where the lock is the session's, this releases it.
    }
    return whole && connection.call(sql -> has(sql, "head"));
  }

  private static Sql refill(Sql sql) throws SQLException {
    sql.named("lock-migrations").run();
    sql.named("try-tables").run();
    if (!has(sql, "history")) {
      for (Migration migration : Migration.of(sql.statements().dialect())) {
        if (migration.isInTables(sql)) {
          migration.recordIn(sql);
        }
      }
    }
    // With cursors or events left, a new head would give their positions to other events.
    if (!has(sql, "head") && !has(sql, "positions")) {
      // The token is new, so that every node and every stream sees that this is another log.
      sql.named("start-afresh").with("token", ThreadLocalRandom.current().nextLong()).run();
      LOG.log(Level.INFO, "The outbox's tables were emptied, so it starts afresh");
    }
    return sql;
  }

  private static boolean has(Sql sql, String what) throws SQLException {
    return sql.named("has-" + what).number().orElse(0) > 0;
  }
}
