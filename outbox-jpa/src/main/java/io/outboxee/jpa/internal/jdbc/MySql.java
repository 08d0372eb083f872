package io.outboxee.jpa.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. */
final class MySql extends Dialect {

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

  /** Not with {@code rewriteBatchedStatements} or {@code useBulkStmts}. */
  @Override
  boolean countsBatches() {
    return false;
  }
}
