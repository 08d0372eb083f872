package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Digests;
import io.outboxee.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One forward-only step of the schema. Its file ends by recording itself in the history table, so
 * it does not matter who runs it. The checksum covers all statements but that last one.
 */
public record Migration(int version, String path) {

  private static final List<String> FILES = List.of("V1__outbox.sql");

  static List<Migration> of(Dialect dialect) {
    return IntStream.range(0, FILES.size())
        .mapToObj(i -> new Migration(i + 1, dialect.family() + "/" + FILES.get(i)))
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

  String checksum() {
    List<String> statements = statements();
    return Digests.hex(String.join(";", statements.subList(0, statements.size() - 1)))
        .substring(0, 16);
  }
}
