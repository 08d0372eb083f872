package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Settings;
import io.outboxee.support.text.Digests;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One forward-only step of the schema. Its file ends by recording itself in the history table, so
 * it does not matter who runs it. The checksum covers all statements but that last one.
 */
public record Migration(int version, String path) {

  static final int LATEST = 2;

  static List<Migration> of(Dialect dialect) {
    return IntStream.rangeClosed(1, LATEST)
        .mapToObj(
            version -> new Migration(version, dialect.family() + "/V" + version + "__outbox.sql"))
        .toList();
  }

  /** All migrations of a database, for a table prefix and a schema; empty ones for the defaults. */
  public static String script(String database, String prefix, String schema) {
    Settings settings =
        Settings.of(Map.of("outbox.table-prefix", prefix, "outbox.db-schema", schema));
    TableNames names = TableNames.read(settings).apply(Dialect.named(database));
    settings.check();
    return of(names.dialect()).stream()
        .map(migration -> names.applyTo(SqlFiles.read(migration.path)))
        .collect(Collectors.joining("\n"));
  }

  List<String> statements() {
    return SqlFiles.split(SqlFiles.read(path));
  }

  /** Runs it, or only records it if an earlier run was interrupted just before that. */
  void applyTo(Sql sql) throws SQLException {
    if (isInTables(sql)) {
      recordIn(sql);
    } else {
      run(sql, statements());
    }
  }

  /** Whether the tables show the last change that it makes, whatever the history says. */
  boolean isInTables(Sql sql) throws SQLException {
    var catalog = new Catalog(sql);
    return version == 1 ? catalog.missing().isEmpty() : catalog.hasIndex("delayed_key");
  }

  /** Only records it in the history, for tables that are known to have it. */
  void recordIn(Sql sql) throws SQLException {
    List<String> statements = statements();
    run(sql, statements.subList(statements.size() - 1, statements.size()));
  }

  private static void run(Sql sql, List<String> statements) throws SQLException {
    try (Statement statement = sql.connection().createStatement()) {
      for (String text : statements) {
        statement.execute(sql.statements().names().applyTo(text));
      }
    }
  }

  String checksum() {
    List<String> statements = statements();
    return Digests.hex(String.join(";", statements.subList(0, statements.size() - 1)))
        .substring(0, 16);
  }
}
