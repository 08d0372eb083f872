package io.outboxee.it.bench;

import io.outboxee.it.harness.Postgres;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** PostgreSQL. Of its commits, only those that wrote count. */
final class PostgresDatabase extends Database {

  private static final String WORK =
      " from pg_stat_statements where query !~* '^\\s*(begin|commit|rollback)\\s*$'";
  private static final String TRANSACTIONS =
      "select pg_snapshot_xmax(pg_current_snapshot())::text::bigint";
  private static final String WAL = "select pg_current_wal_insert_lsn() - '0/0'";

  PostgresDatabase() {
    super(
        Postgres.start(
            Map.of(
                "shared_preload_libraries", "pg_stat_statements",
                "shared_buffers", "512MB",
                "autovacuum", "off",
                "checkpoint_timeout", "1h",
                "max_wal_size", "16GB")),
        "postgresql.sql");
    execute("set pg_stat_statements.track = none");
  }

  @Override
  Supplier<Cost> meter() {
    execute("select pg_stat_statements_reset()");
    long transactions = number(TRANSACTIONS);
    long wal = number(WAL);
    return () ->
        new Cost(
            number("select coalesce(sum(calls), 0)" + WORK),
            number(TRANSACTIONS) - transactions,
            number(WAL) - wal);
  }

  @Override
  List<String> costliest() {
    return column(
        "select format('%8s calls %8s rows %7s ms  %s', calls, rows, round(total_exec_time),"
            + " left(regexp_replace(query, '\\s+', ' ', 'g'), 140))"
            + WORK
            + " order by total_exec_time desc limit 10");
  }

  @Override
  void analyze(String table) {
    execute("analyze " + table);
  }

  @Override
  void cleanUp() {
    execute(
        "vacuum "
            + String.join(
                ",", column("select tablename from pg_tables where tablename ~ '^outbox_'")));
  }
}
