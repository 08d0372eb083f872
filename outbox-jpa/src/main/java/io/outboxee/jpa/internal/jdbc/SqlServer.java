package io.outboxee.jpa.internal.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQL Server and Azure SQL. */
final class SqlServer extends Dialect {

  private static final Pattern WRITE = Pattern.compile("(insert|update|delete) ");

  /** Azure SQL has the version 12, so {@code objections} checks the rest. */
  SqlServer() {
    super("SQL Server", 12, 0);
  }

  @Override
  String versions() {
    return "SQL Server 2019 or later and Azure SQL";
  }

  @Override
  String quote(String name) {
    return '[' + name.replace("]", "]]") + ']';
  }

  /** As Unicode, whatever {@code sendStringParametersAsUnicode} says. */
  @Override
  void bindText(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
    statement.setNString(index, text);
  }

  @Override
  void bindList(PreparedStatement statement, int index, Object[] list) throws SQLException {
    statement.setNString(index, JsonLists.write(list));
  }

  /**
   * One script, which selects its counts: {@code execute} in the driver drops that of an insert.
   */
  @Override
  List<String> requests(List<String> statements) {
    var script = new StringJoiner("; ", "set nocount on; ", "; set nocount off");
    for (String statement : statements) {
      script.add(statement);
      if (WRITE.matcher(statement).lookingAt()) {
        script.add("select @@rowcount as " + Query.COUNT);
      }
    }
    return List.of(script.toString());
  }

  /** A connection can change its database, and the tables' names do not say which is meant. */
  @Override
  String address(Connection connection) throws SQLException {
    return super.address(connection) + " " + connection.getCatalog();
  }

  @Override
  Attachment attach(Sql sql) throws SQLException {
    String restore = sql.named("save-session").list(row -> row.getString(1)).get(0);
    set(sql, sql.statements().fragment("tune-session"));
    return new Attachment() {
      @Override
      void detach(Sql kept) throws SQLException {
        set(kept, restore);
      }
    };
  }

  /** A setting would end with a prepared statement, which runs as a procedure. */
  private static void set(Sql sql, String settings) throws SQLException {
    try (Statement statement = sql.connection().createStatement()) {
      statement.execute(settings);
    }
  }
}
