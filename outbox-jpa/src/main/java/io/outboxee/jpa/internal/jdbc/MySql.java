package io.outboxee.jpa.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. */
final class MySql extends Dialect {

  private static final String UPDATE = "update ";
  private static final Pattern MARKER = Pattern.compile("\\?");
  private static final int MOST_JOINED = 128;

  MySql(String product, int oldestMajor, int oldestMinor) {
    super(product, oldestMajor, oldestMinor);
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
