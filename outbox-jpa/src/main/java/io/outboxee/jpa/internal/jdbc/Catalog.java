package io.outboxee.jpa.internal.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks the database which schemas and tables it has, by its own rules for names. Takes no lock. */
record Catalog(Sql sql) {

  /** The names with the schema settled, so that a later change of the current one moves nothing. */
  TableNames settled() throws SQLException {
    TableNames names = sql.statements().names();
    String schema = names.schema();
    if (schema.isEmpty()) {
      String current = sql.named("current-schema").list(row -> row.getString(1)).get(0);
      if (current == null) {
        throw new IllegalStateException(
            "The outbox's connection has no current schema or database. Set outbox.db-schema.");
      }
      return names.in(current);
    }
    return names.in(
        find(schema)
            .orElse(
                sql.connection().getMetaData().storesUpperCaseIdentifiers()
                    ? schema.toUpperCase(Locale.ROOT)
                    : schema.toLowerCase(Locale.ROOT)));
  }

  boolean hasSchema() throws SQLException {
    return find(sql.statements().names().schema()).isPresent();
  }

  private Optional<String> find(String schema) throws SQLException {
    return sql.named("find-schema").with("schema", schema).list(row -> row.getString(1)).stream()
        .findAny();
  }

  /** Whether the schema has the index with this name after the prefix. */
  boolean hasIndex(String name) throws SQLException {
    TableNames names = sql.statements().names();
    Query count =
        sql.named("has-index").with("schema", names.schema()).with("index", names.prefix() + name);
    return count.number().orElse(0) > 0;
  }

  /** Those of {@link TableNames#TABLES} that the schema lacks, or hides from this account. */
  List<String> missing() throws SQLException {
    TableNames names = sql.statements().names();
    Set<String> present =
        sql.named("tables").with("schema", names.schema()).list(row -> row.getString(1)).stream()
            .map(table -> table.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return TableNames.TABLES.stream()
        .filter(table -> !present.contains(names.prefix() + table))
        .toList();
  }
}
