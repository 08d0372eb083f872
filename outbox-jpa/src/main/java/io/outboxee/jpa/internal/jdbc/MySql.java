package io.outboxee.jpa.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.spi.Staged;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** MySQL, and what MariaDB shares with it. */
class MySql extends Dialect {

  private static final String UPDATE = "update ";
  private static final Pattern MARKER = Pattern.compile("\\?");
  private static final int MOST_JOINED = 128;

  /** The errors with which InnoDB undoes the whole transaction, and not only the statement. */
  private static final Set<Integer> UNDOING = Set.of(1020, 1206, 1213);

  private static final int LOCK_WAIT_TIMEOUT = 1205;

  private volatile @Nullable Predicate<Connection> lastStatementFailed;

  MySql(String product, int oldestMajor, int oldestMinor) {
    super(product, oldestMajor, oldestMinor);
  }

  /** Asks the server for its version, since a proxy greets the driver with a version of its own. */
  static Dialect behind(Connection connection) throws SQLException {
    return of("MySQL", ask(connection, "select @@version as server_version"));
  }

  private static String ask(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      return row.next() ? String.valueOf(row.getString(1)) : "";
    }
  }

  @Override
  String family() {
    return "mysql";
  }

  @Override
  String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  /** As a blob, which neither the connection's character set nor its collation can change. */
  @Override
  void bindText(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
    statement.setObject(index, text == null ? null : text.getBytes(UTF_8), Types.LONGVARBINARY);
  }

  @Override
  void bindList(PreparedStatement statement, int index, Object[] list) throws SQLException {
    statement.setString(index, JsonLists.write(list));
  }

  @Override
  final void stage(Sql sql, List<Staged> events) throws SQLException {
    if (events.size() == 1) {
      stageOne(sql, events.get(0));
    } else {
      requireNotUndone(sql);
      StagedInsert.all(sql, events);
    }
  }

  /** Asks the server for a deadlock only if the driver has just seen an error. */
  void stageOne(Sql sql, Staged event) throws SQLException {
    Predicate<Connection> failed = lastStatementFailed;
    if (failed == null) {
      failed = MySqlDriver.lastStatementFailed(sql.connection());
      lastStatementFailed = failed;
    }
    if (failed.test(sql.connection())) {
      requireNotUndone(sql);
    }
    StagedInsert.all(sql, List.of(event));
  }

  /** Only the errors of the last statement are known, and preparing another would replace them. */
  @Override
  void requireNotUndone(Sql sql) throws SQLException {
    Set<Integer> errors = new HashSet<>();
    try (Statement statement = sql.connection().createStatement();
        ResultSet row = statement.executeQuery("show errors")) {
      while (row.next()) {
        errors.add(row.getInt("Code"));
      }
    }
    if (!Collections.disjoint(errors, UNDOING)
        || (errors.contains(LOCK_WAIT_TIMEOUT)
            && sql.named("timeouts-undo").number().orElse(0) > 0)) {
      throw StagedInsert.undone();
    }
  }

  /**
   * ProxySQL answers this query itself. It ties a connection with our settings to one host group
   * for good, so the application must not get that connection.
   */
  @Override
  Attachment attach(Sql sql) throws SQLException {
    boolean direct =
        !ask(sql.connection(), "select @@version_comment limit 1").contains("ProxySQL");
    sql.named("tune-session").run();
    return new Attachment() {
      @Override
      boolean isReusable() {
        return direct;
      }
    };
  }

  /**
   * The drivers wait for each run of a batch or, if told not to, lose the counts. So an update by
   * numbers joins many runs in one statement, and anything else goes run by run.
   */
  @Override
  int runBatch(Connection connection, String text, List<List<Object>> runs) throws SQLException {
    boolean join =
        text.startsWith(UPDATE) && runs.get(0).stream().allMatch(Number.class::isInstance);
    int step = join ? MOST_JOINED : 1;
    int rows = 0;
    for (int from = 0; from < runs.size(); from += step) {
      List<List<Object>> some = runs.subList(from, Math.min(runs.size(), from + step));
      try (PreparedStatement statement =
          connection.prepareStatement(some.size() == 1 ? text : joined(text, some))) {
        bind(statement, some.stream().flatMap(List::stream).toList());
        rows += statement.executeUpdate();
      }
    }
    return rows;
  }

  /** The runs are a union, since MySQL updates from a JSON table only in a default database. */
  private static String joined(String update, List<List<Object>> runs) {
    String run =
        IntStream.range(0, runs.get(0).size())
            .mapToObj(column -> "? as run_" + column)
            .collect(Collectors.joining(", ", "select ", ""));
    var column = new AtomicInteger();
    return "update (%s) as runs straight_join %s"
        .formatted(
            String.join(" union all ", Collections.nCopies(runs.size(), run)),
            MARKER
                .matcher(update.substring(UPDATE.length()))
                .replaceAll(marker -> "run_" + column.getAndIncrement()));
  }
}
