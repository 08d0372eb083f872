package io.outboxee.it.faults.lab;

import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.support.text.Digests;
import java.util.List;

/** What the lab must say differently to PostgreSQL, and to MariaDB or MySQL. */
public record Vendor(DatabaseKind kind) {
  /** For the database of this run. */
  public static final Vendor CHOSEN = new Vendor(DatabaseKind.chosen());

  private <T> T either(T postgreSql, T mySql) {
    return kind == DatabaseKind.POSTGRESQL ? postgreSql : mySql;
  }

  /** The folder of its migrations. */
  public String folder() {
    return either("postgresql", "mysql");
  }

  String hibernateDialect() {
    return "org.hibernate.dialect."
        + either(
            "PostgreSQLDialect", kind == DatabaseKind.MYSQL ? "MySQLDialect" : "MariaDBDialect");
  }

  /** A commit with the byte beside it, which tells it from the word in another statement. */
  String commitOnTheWire() {
    return either("commit\0", kind == DatabaseKind.MYSQL ? "\1commit" : "\3commit");
  }

  /** Ends a URL, so that the driver sends the text of each statement every time. */
  String withTexts() {
    return either("?prepareThreshold=0", "");
  }

  String empty() {
    return either(
        "drop schema public cascade; create schema public",
        "drop database %1$s; create database %1$s; use %1$s".formatted(Database.NAME));
  }

  /** Statements that turn read-only mode {@code on} or {@code off}. */
  public List<String> readOnly(String state) {
    return either(
        List.of(
            "alter system set default_transaction_read_only = " + state, "select pg_reload_conf()"),
        List.of("set global read_only = " + state));
  }

  /** The rows of open transactions that have written an event; on InnoDB, anything. */
  public String openPublishers() {
    return either(
        "pg_locks join pg_stat_activity using (pid) where state = 'idle in transaction'"
            + " and relation = 'outbox_staged'::regclass",
        "information_schema.innodb_trx where trx_rows_modified > 0");
  }

  /** A query for each column and index. */
  public String definitions() {
    return """
        select concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default)
        from information_schema.columns where table_schema = %s union all %s order by 1
        """
        .formatted(
            either("'public'", "database()"),
            either(
                "select indexdef from pg_indexes where schemaname = 'public'",
                "select concat_ws(' ', table_name, index_name, seq_in_index, column_name)"
                    + " from information_schema.statistics where table_schema = database()"));
  }

  /** Statements that, until they are rolled back, stop a migration near its end. */
  public String obstacle() {
    return either(
        "create table outbox_receipt ()",
        Database.migration().split(";", -1)[0]
            + "; insert into outbox_migration values (1, 'in the way', 1)");
  }

  /** The rows of sessions that wait in a migration. */
  public String waiting() {
    return either(
        "pg_stat_activity where wait_event_type = 'Lock'",
        "information_schema.processlist"
            + " where state = 'User lock' or info like 'insert into %outbox_migration%'");
  }

  /** The rows of locks for migration that are held. */
  public String migrationLocks() {
    String name = "outboxee_" + Digests.hex("`" + Database.NAME + "`.outbox_").substring(0, 16);
    return either(
        "pg_locks where locktype = 'advisory'",
        "dual where is_used_lock('" + name + "') is not null");
  }
}
