package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Settings;
import io.outboxee.support.text.Digests;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the tables are. SQL files use the default prefix and no schema, so that they run as they
 * are; this puts the configured ones in.
 *
 * @param schema as the database spells it, or empty for the connection's
 */
record TableNames(Dialect dialect, String prefix, String schema) {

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

  /** Reads the settings, which are known before the database is. */
  static Function<Dialect, TableNames> read(Settings settings) {
    String prefix =
        settings.value(
            "outbox.table-prefix",
            DEFAULT_PREFIX,
            "a letter and up to 39 letters, digits or underscores",
            text -> matching(PREFIX, text.toLowerCase(Locale.ROOT)));
    String schema =
        settings.value(
            "outbox.db-schema",
            "",
            "a name of up to 63 letters, digits, underscores or hyphens, without quotes",
            text -> matching(SCHEMA, text));
    return dialect -> new TableNames(dialect, prefix, schema);
  }

  private static String matching(Pattern pattern, String text) {
    if (!pattern.matcher(text).matches()) {
      throw new IllegalArgumentException(text);
    }
    return text;
  }

  TableNames in(String otherSchema) {
    return new TableNames(dialect, prefix, otherSchema);
  }

  String quotedSchema() {
    return dialect.quote(schema);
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
