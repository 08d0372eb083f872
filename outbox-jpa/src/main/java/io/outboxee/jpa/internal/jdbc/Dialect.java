package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.PassRows.Row;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a database needs in Java beyond its SQL files. The defaults are those of standard SQL. */
class Dialect {

  private static final Pattern NUMBER = Pattern.compile("\\d+");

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
        new PostgreSql(), new MariaDb(), new MySql("MySQL", 8, 4), new SqlServer(), new H2());
  }

  static Dialect of(Connection connection) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String name = metadata.getDatabaseProductName();
    return name.equals("MySQL") || name.equals("MariaDB")
        ? MySql.behind(connection)
        : of(name, metadata.getDatabaseProductVersion()).fittedTo(connection);
  }

  /** This dialect, or a variant that the options of this connection's driver need. */
  Dialect fittedTo(Connection connection) {
    return this;
  }

  static Dialect of(String name, String version) {
    String product = version.contains("MariaDB") ? "MariaDB" : name;
    int[] numbers =
        NUMBER
            .matcher(version + ".0.0")
            .results()
            .limit(2)
            .mapToInt(number -> Integer.parseInt(number.group()))
            .toArray();
    int major = numbers[0];
    int minor = numbers[1];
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

  /** Where a connection leads, as far as the driver knows without a request. */
  String address(Connection connection) throws SQLException {
    return String.valueOf(connection.getMetaData().getURL());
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
    return SqlErrors.isPermanent(failure);
  }

  /** Whether it is known, without asking the database, that no error has undone the transaction. */
  boolean isIntact(Connection connection) throws SQLException {
    return false;
  }

  /** Inserts events in the application's transaction. One event takes one request. */
  void stage(Sql sql, List<Staged> events) throws SQLException {
    StagedInsert.all(sql, events);
  }

  /** Throws if the database has undone the transaction, and would begin another without a word. */
  void requireNotUndone(Sql sql) throws SQLException {}

  /** Sets up a connection that the library keeps. */
  Attachment attach(Sql sql) throws SQLException {
    sql.named("tune-session").run();
    return new Attachment();
  }

  /** What lives exactly as long as one kept connection, which is dropped at its first error. */
  static class Attachment {

    /** The first committed rows of the staged table, by id. None may be left out. */
    List<Row> pickStaged(Sql sql) throws SQLException {
      return sql.named("pick-staged").list(JdbcPassRows::row);
    }

    /** The same, looking even where no row should be, if that costs little. */
    List<Row> sweepStaged(Sql sql) throws SQLException {
      return pickStaged(sql);
    }

    /** Copies staged rows to the delayed ones, in their order and after those that are there. */
    void delay(Sql sql, List<Long> ids) throws SQLException {
      sql.named("delay").with("ids", ids).run();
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

    /** Whether {@link #detach} makes it fit for the application again. If not, it is cut. */
    boolean isReusable() {
      return true;
    }

    /** Leaves the connection as the pool expects it. */
    void detach(Sql sql) throws SQLException {
      sql.named("restore-session").run();
    }
  }
}
