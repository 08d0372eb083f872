package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.store.StoreException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Checks the schema against this code, and applies the migrations that it lacks. */
final class Migrator {

  private static final Logger LOG = System.getLogger(Migrator.class.getName());
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  private static final String GRANT =
      "Grant the account select, insert, update and delete on all of the outbox's tables.";

  private final KeptConnection connection;

  Migrator(KeptConnection connection) {
    this.connection = connection;
  }

  void prepare(boolean migrate) {
    List<Migration> pending = refusing(this::inspect);
    if (!pending.isEmpty() && !migrate) {
      throw new IllegalStateException(
          "The outbox's tables lack the migrations "
              + pending.stream().map(Migration::path).toList()
              + ", and outbox.migrate is false. Have those files run, call OutboxAdmin.migrate() from a"
              + " Startup observer, or set outbox.migrate to true. If the tables are there, this account cannot see them. "
              + GRANT);
    }
    if (!pending.isEmpty()) {
      connection.withTimeout(TIMEOUT, () -> connection.transact(Migrator::migrate));
      connection.close(); // Where the lock is the session's, this releases it.
    }
    refusing(this::requireUsableTables);
  }

  /** Checks the database's settings, and returns the migrations that are still to run. */
  private List<Migration> inspect() {
    List<String> objections =
        connection.call(sql -> sql.named("objections").list(row -> row.getString(1)));
    if (!objections.isEmpty()) {
      throw new IllegalStateException(
          "The outbox cannot use this database as it is. " + String.join(" ", objections));
    }
    connection
        .call(sql -> sql.named("warnings").list(row -> row.getString(1)))
        .forEach(warning -> LOG.log(Level.WARNING, warning));
    FreshStart.ifEmptied(connection);
    return connection.call(Migrator::pending);
  }

  private int requireUsableTables() {
    connection.call(Migrator::requireTables);
    if (!FreshStart.ifEmptied(connection)) {
      throw new IllegalStateException(HeadRow.Missing.MESSAGE);
    }
    return connection.call(sql -> sql.named("try-tables").run());
  }

  /** An error that no retry cures must fail the deployment, and not pass for an outage. */
  private static <T> T refusing(Supplier<T> step) {
    try {
      return step.get();
    } catch (StoreException e) {
      if (!SqlErrors.isPermanent(e)) {
        throw e;
      }
      throw new IllegalStateException(
          "The database refuses the outbox: "
              + e.getMessage()
              + ". Check the data source's URL, user and password. "
              + GRANT
              + " If a column is missing, restore the tables or drop them all.",
          e);
    }
  }

  private static List<Migration> migrate(Sql sql) throws SQLException {
    TableNames names = sql.statements().names();
    sql.named("lock-migrations").run();
    requireFreeNames(sql);
    List<Migration> pending = pending(sql);
    try {
      if (!new Catalog(sql).hasSchema()) {
        sql.named("create-schema").run();
      }
      for (Migration migration : pending) {
        migration.applyTo(sql);
        LOG.log(Level.INFO, "Applied {0} to the tables {1}", migration.path(), names.table("*"));
      }
    } catch (SQLException e) {
      if (sql.statements().dialect().isRefusal(e)) {
        throw new IllegalStateException(
            "The outbox cannot create its tables "
                + names.table("*")
                + ": "
                + e.getMessage()
                + ". Grant the right to create them, have a DBA run the migrations, or choose another outbox.table-prefix or outbox.db-schema. If they are there, this account cannot see them. "
                + GRANT,
            e);
      }
      throw e;
    }
    return pending;
  }

  /**
   * A migration that can be interrupted makes its history first, so no table is ours without it.
   */
  private static void requireFreeNames(Sql sql) throws SQLException {
    List<String> missing = new Catalog(sql).missing();
    List<String> taken =
        TableNames.TABLES.stream()
            .filter(table -> !missing.contains(table))
            .map(sql.statements().names()::table)
            .toList();
    if (missing.contains("migration") && !taken.isEmpty()) {
      throw new IllegalStateException(
          "The tables "
              + taken
              + " are in the outbox's way. Choose another outbox.table-prefix or outbox.db-schema or, if they are the outbox's, restore "
              + sql.statements().names().table("migration")
              + " from a backup. If that is there, this account cannot see it. "
              + GRANT);
    }
  }

  /** The migrations that are still to run. Throws if those that have run are not ours to share. */
  private static List<Migration> pending(Sql sql) throws SQLException {
    List<Migration> known = Migration.of(sql.statements().dialect());
    TableNames names = sql.statements().names();
    if (new Catalog(sql).missing().contains("migration")) {
      return known;
    }
    List<Applied> history =
        sql.named("migrations")
            .list(
                row ->
                    new Applied(
                        row.getInt("version"),
                        row.getString("checksum"),
                        row.getInt("oldest_code")));
    for (Applied applied : history) {
      if (applied.oldestCode() > known.size()) {
        throw new IllegalStateException(
            "The tables "
                + names.table("*")
                + " have migration "
                + applied.version()
                + ", which needs code that knows version "
                + applied.oldestCode()
                + ", but this Outbox EE knows "
                + known.size()
                + ". Upgrade Outbox EE in this application.");
      }
      if (applied.version() <= known.size()) {
        requireChecksum(names, known.get(applied.version() - 1), applied);
      }
    }
    return known.stream()
        .filter(
            migration ->
                history.stream().noneMatch(applied -> applied.version() == migration.version()))
        .toList();
  }

  private static void requireChecksum(TableNames names, Migration migration, Applied applied) {
    if (!migration.checksum().equals(applied.checksum())) {
      throw new IllegalStateException(
          names.table("migration")
              + " has the checksum "
              + applied.checksum()
              + " for "
              + migration.path()
              + ", but this code has "
              + migration.checksum()
              + ". Deploy the Outbox EE that made the tables or, once they match that file, correct the checksum.");
    }
  }

  private static TableNames requireTables(Sql sql) throws SQLException {
    TableNames names = sql.statements().names();
    List<String> missing = new Catalog(sql).missing();
    if (!missing.isEmpty()) {
      throw new IllegalStateException(
          "The outbox's tables "
              + missing.stream().map(names::table).toList()
              + " are missing, although their migrations have run. If they are there, this account cannot see them. "
              + GRANT
              + " Restore them from a backup if they are gone. To start afresh and lose all events, drop the other "
              + names.table("*")
              + " tables.");
    }
    return names;
  }

  private record Applied(int version, String checksum, int oldestCode) {}
}
