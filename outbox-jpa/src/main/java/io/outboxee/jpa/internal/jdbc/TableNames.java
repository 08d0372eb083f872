package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Digests;
import io.outboxee.spi.Settings;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the tables are. SQL files use the default prefix and no schema, so that they run as they
 * are; this puts the configured ones in.
 *
 * @param schema as the database spells it, or empty for the connection's
 */
record TableNames(String prefix, String schema) {

  static final String DEFAULT_PREFIX = "outbox_";

  static final List<String> TABLES =
      List.of(
          "head",
          "staged",
          "delayed",
          "given_id",
          "log",
          "consumer",
          "alias",
          "node",
          "member",
          "cursor",
          "parked",
          "receipt",
          "json_schema",
          "migration");

  private static final Pattern NAME = Pattern.compile("\\b" + DEFAULT_PREFIX + "(\\w+)");
  private static final Pattern PREFIX = Pattern.compile("[a-z][a-z0-9_]{0,39}");
  private static final Pattern SCHEMA = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$-]{0,62}");

  static TableNames read(Settings settings) {
    return new TableNames(
        settings.value(
            "outbox.table-prefix",
            DEFAULT_PREFIX,
            "a letter and up to 39 letters, digits or underscores",
            text -> matching(PREFIX, text.toLowerCase(Locale.ROOT))),
        settings.value(
            "outbox.db-schema",
            "",
            "a name of up to 63 letters, digits, underscores or hyphens, without quotes",
            text -> matching(SCHEMA, text)));
  }

  private static String matching(Pattern pattern, String text) {
    if (!pattern.matcher(text).matches()) {
      throw new IllegalArgumentException(text);
    }
    return text;
  }

  /**
   * These names with the schema settled, so that a later change of search path cannot move them.
   */
  TableNames in(Connection connection) throws SQLException {
    if (schema.isEmpty()) {
      String current = connection.getSchema();
      if (current == null) {
        throw new IllegalStateException(
            "The outbox's connection has no current schema. Set outbox.db-schema.");
      }
      return new TableNames(prefix, current);
    }
    DatabaseMetaData metadata = connection.getMetaData();
    boolean exists = schemas(metadata).contains(schema);
    return new TableNames(
        prefix,
        exists
            ? schema
            : metadata.storesUpperCaseIdentifiers()
                ? schema.toUpperCase(Locale.ROOT)
                : schema.toLowerCase(Locale.ROOT));
  }

  static Set<String> schemas(DatabaseMetaData metadata) throws SQLException {
    Set<String> names = new HashSet<>();
    try (ResultSet schemas = metadata.getSchemas()) {
      while (schemas.next()) {
        names.add(schemas.getString("TABLE_SCHEM"));
      }
    }
    return names;
  }

  /** Those of {@link #TABLES} that the schema lacks. Takes no lock. */
  List<String> missing(DatabaseMetaData metadata) throws SQLException {
    Set<String> present = new HashSet<>();
    try (ResultSet tables = metadata.getTables(null, schema, null, null)) {
      while (tables.next()) {
        if (schema.equals(tables.getString("TABLE_SCHEM"))) {
          present.add(tables.getString("TABLE_NAME").toLowerCase(Locale.ROOT));
        }
      }
    }
    return TABLES.stream().filter(table -> !present.contains(prefix + table)).toList();
  }

  String quotedSchema() {
    return '"' + schema.replace("\"", "\"\"") + '"';
  }

  String table(String name) {
    return (schema.isEmpty() ? "" : quotedSchema() + ".") + prefix + name;
  }

  /** A plain name that no outbox with another schema or prefix has. */
  String channel() {
    return "outboxee_" + Digests.hex(table("")).substring(0, 16);
  }

  /** Renames the tables and indexes in SQL. */
  String applyTo(String sql) {
    return NAME.matcher(sql)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    TABLES.contains(name.group(1))
                        ? table(name.group(1))
                        : prefix + name.group(1)));
  }
}
