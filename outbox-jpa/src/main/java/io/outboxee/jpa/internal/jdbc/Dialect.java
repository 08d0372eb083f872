package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.LogStore;
import io.outboxee.spi.Mark;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a database needs in Java beyond its SQL files. The defaults are those of standard SQL. */
class Dialect {

  private final String product;
  private final int oldestMajor;
  private final int oldestMinor;

  Dialect(String product, int oldestMajor, int oldestMinor) {
    this.oldestMinor = oldestMinor;
    this.product = product;
    this.oldestMajor = oldestMajor;
  }

  static Stream<Dialect> supported() {
    return Stream.of(
        new PostgreSql(),
        new MySql("MariaDB", 10, 11),
        new MySql("MySQL", 8, 4),
        new SqlServer(),
        new H2());
  }

  static Dialect of(DatabaseMetaData metadata) throws SQLException {
    String version = metadata.getDatabaseProductVersion();
    // MySQL's driver takes MariaDB for MySQL.
    String product = version.contains("MariaDB") ? "MariaDB" : metadata.getDatabaseProductName();
    int major = metadata.getDatabaseMajorVersion();
    int minor = metadata.getDatabaseMinorVersion();
    return supported()
        .filter(dialect -> product.endsWith(dialect.product))
        .filter(
            dialect ->
                major > dialect.oldestMajor
                    || (major == dialect.oldestMajor && minor >= dialect.oldestMinor))
        .findAny()
        .orElseThrow(() -> unsupported(product + " " + version));
  }

  /** Takes the name of a product or of its folder, in any case. */
  static Dialect named(String name) {
    return supported()
        .filter(dialect -> dialect.folder().equals(folderOf(name)))
        .findAny()
        .orElseThrow(() -> unsupported(name));
  }

  private static String folderOf(String product) {
    return product.replace(" ", "").toLowerCase(Locale.ROOT);
  }

  private static IllegalStateException unsupported(String database) {
    return new IllegalStateException(
        "The outbox does not support the database "
            + database
            + ". It supports "
            + supported().map(Dialect::versions).collect(Collectors.joining(", "))
            + ", each with its own driver.");
  }

  /** The versions that are supported, in words. */
  String versions() {
    return product + " " + oldestMajor + "." + oldestMinor + " or later";
  }

  /** The folder of its own statements. */
  final String folder() {
    return folderOf(product);
  }

  /** The folder of its migrations, and of statements that it shares with its relatives. */
  String family() {
    return folder();
  }

  String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  final void bind(PreparedStatement statement, List<Object> values) throws SQLException {
    int index = 0;
    for (Object value : values) {
      if (value instanceof String text) {
        bindText(statement, ++index, text);
      } else if (value instanceof Object[] list) {
        bindList(statement, ++index, list);
      } else {
        statement.setObject(++index, value);
      }
    }
  }

  void bindText(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
    statement.setString(index, text);
  }

  void bindList(PreparedStatement statement, int index, Object[] list) throws SQLException {
    statement.setObject(index, list);
  }

  /** The requests in which some statements travel. */
  List<String> requests(List<String> statements) {
    return statements;
  }

  /** Runs one statement for each list of values, and returns how many rows that has changed. */
  int runBatch(Connection connection, String text, List<List<Object>> runs) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      for (List<Object> run : runs) {
        bind(statement, run);
        statement.addBatch();
      }
      return Arrays.stream(statement.executeBatch()).sum();
    }
  }

  /** Whether a migration failed for a missing right or a name that is taken: no retry cures it. */
  boolean isRefusal(SQLException failure) {
    return String.valueOf(failure.getSQLState()).startsWith("42");
  }

  /** Whether it is known, without asking the database, that no error has undone the transaction. */
  boolean isIntact(Connection connection) throws SQLException {
    return false;
  }

  /** Sets up a connection that the library keeps. */
  Attachment attach(Sql sql) throws SQLException {
    sql.named("tune-session").run();
    return new Attachment();
  }

  /** What lives exactly as long as one kept connection, which is dropped at its first error. */
  static class Attachment {

    /** The first committed rows of the staged table, by id. None may be left out. */
    List<StagedRow> pickStaged(Sql sql) throws SQLException {
      return sql.named("pick-staged").list(StagedRow::of);
    }

    /** The rows of the last pick up to this id are gone; all of them, for the highest long. */
    void movedUpTo(long id) {}

    /** A pass in one request, if the database can do that for the rows that are staged now. */
    Optional<LogStore.Pass> sequencePlain(Sql sql, Mark seen, long token, int readBytes)
        throws SQLException {
      return Optional.empty();
    }

    /** Whether other clients may get the same session, so that nothing may be set on it. */
    boolean sharesSession() {
      return false;
    }

    boolean hasSignals() {
      return false;
    }

    boolean awaitSignal(Sql sql, long millis) throws SQLException {
      return false;
    }

    /** Leaves the connection as the pool expects it. */
    void detach(Sql sql) throws SQLException {
      sql.named("restore-session").run();
    }
  }
}
