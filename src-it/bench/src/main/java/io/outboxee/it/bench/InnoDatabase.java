package io.outboxee.it.bench;

import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.MySql;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** MariaDB or MySQL. Of its commits, only those that a client asked for count. */
final class InnoDatabase extends Database {

  private static final String DIGESTS = "performance_schema.events_statements_summary_by_digest";

  InnoDatabase(DatabaseKind kind, boolean listStatements) {
    super(
        MySql.start(
            kind,
            "--innodb-buffer-pool-size=512m",
            "--loose-innodb-log-file-size=1g",
            "--performance-schema=" + (listStatements ? "on" : "off")),
        "mysql.sql");
  }

  @Override
  Supplier<Cost> meter() {
    execute("truncate " + DIGESTS);
    Cost before = total();
    return () -> {
      Cost now = total();
      return new Cost(
          now.statements() - before.statements(),
          now.commits() - before.commits(),
          now.walBytes() - before.walBytes());
    };
  }

  /** The status is read in one statement, which counts itself among the questions and the shows. */
  private Cost total() {
    List<Long> status =
        column(
                "show global status where variable_name in ('Com_begin', 'Com_commit',"
                    + " 'Com_rollback', 'Com_show_status', 'Innodb_os_log_written', 'Questions')")
            .stream()
            .map(Long::valueOf)
            .toList();
    long others = Stream.of(0, 1, 2, 3).mapToLong(status::get).sum();
    return new Cost(status.get(5) - others, status.get(1), status.get(4));
  }

  @Override
  List<String> costliest() {
    return column(
        "select concat(lpad(count_star, 8, ' '), ' calls ', lpad(sum_rows_examined, 8, ' '), ' rows ',"
            + " lpad(sum_timer_wait div 1000000000, 7, ' '), ' ms  ', left(digest_text, 140)) from "
            + DIGESTS
            + " order by sum_timer_wait desc limit 14");
  }

  @Override
  void analyze(String table) {
    execute("analyze table " + table);
  }

  /** InnoDB purges by itself, but not past an open snapshot. */
  @Override
  void cleanUp() {
    Io.await("InnoDB's purge")
        .until(
            () ->
                number(
                            "select count from information_schema.innodb_metrics where name = 'trx_rseg_history_len'")
                        < 1000
                    || rows("information_schema.innodb_trx") > 0);
  }
}
