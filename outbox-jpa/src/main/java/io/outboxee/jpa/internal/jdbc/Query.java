package io.outboxee.jpa.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;

/** A named entry of one or more statements, being given its parameters and run. */
final class Query {

  /** The one column of a result that stands for a count of rows. */
  static final String COUNT = "changed_rows";

  private final Sql sql;
  private final String entry;
  private final List<Map<String, Object>> batch = new ArrayList<>();
  private final Map<String, Sql.Reader> readers = new HashMap<>();
  private Map<String, Object> values = new HashMap<>();

  Query(Sql sql, String entry) {
    this.sql = sql;
    this.entry = entry;
  }

  /** A number, a text, bytes or an array. */
  Query with(String name, Object value) {
    values.put(name, value);
    return this;
  }

  /** A flag, stored as 0 or 1. */
  Query with(String name, boolean flag) {
    return with(name, (Object) (flag ? 1 : 0));
  }

  /** A list of numbers. */
  Query with(String name, Collection<? extends Number> numbers) {
    return with(name, numbers.stream().map(Number::longValue).toArray(Long[]::new));
  }

  /** Has the rows of the result whose last column has this name read. */
  Query reading(String lastColumn, Sql.Reader reader) {
    readers.put(lastColumn, reader);
    return this;
  }

  /** Runs it, and returns how many rows the first statement that writes has changed. */
  int run() throws SQLException {
    return execute(
        result -> {
          Sql.Reader reader = readers.isEmpty() ? null : readers.get(lastColumn(result));
          // Even rows that nobody wants are fetched: a driver may report an error only in their
          // place.
          while (result.next()) {
            if (reader != null) {
              reader.read(result);
            }
          }
        });
  }

  /** Runs it, and returns the rows of its one result. */
  <T> List<T> list(Sql.Mapper<T> mapper) throws SQLException {
    List<T> rows = new ArrayList<>();
    execute(
        result -> {
          while (result.next()) {
            rows.add(mapper.map(result));
          }
        });
    return rows;
  }

  /** Runs it, and returns its one number, if it has a row and that is not null. */
  OptionalLong number() throws SQLException {
    return list(row -> Sql.optional(row.getLong(1), row)).stream()
        .findFirst()
        .orElse(OptionalLong.empty());
  }

  /** Keeps the parameters given so far as one run of a batch. */
  void add() {
    batch.add(values);
    values = new HashMap<>();
  }

  /** Runs the batch of a single statement, and returns how many rows it has changed. */
  int runBatch() throws SQLException {
    if (batch.isEmpty()) {
      return 0;
    }
    Statements.Request request = sql.statements().batch(entry);
    List<List<Object>> runs = batch.stream().map(run -> inOrder(request, run)).toList();
    return sql.statements().dialect().runBatch(sql.connection(), request.text(), runs);
  }

  private int execute(Sql.Reader results) throws SQLException {
    List<Integer> counts = new ArrayList<>();
    for (Statements.Request request : sql.statements().requests(entry)) {
      try (PreparedStatement statement = sql.connection().prepareStatement(request.text())) {
        // With a fetch size of the data source's, a result would end with its transaction.
        statement.setFetchSize(0);
        sql.statements().dialect().bind(statement, inOrder(request, values));
        for (boolean rows = statement.execute();
            rows || statement.getUpdateCount() >= 0;
            rows = statement.getMoreResults()) {
          if (!rows) {
            counts.add(statement.getUpdateCount());
            continue;
          }
          try (ResultSet result = statement.getResultSet()) {
            if (lastColumn(result).equals(COUNT) && result.next()) {
              counts.add(result.getInt(1));
            } else {
              results.read(result);
            }
          }
        }
      }
    }
    return counts.isEmpty() ? -1 : counts.get(0);
  }

  private static String lastColumn(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    return columns.getColumnLabel(columns.getColumnCount()).toLowerCase(Locale.ROOT);
  }

  private static List<Object> inOrder(Statements.Request request, Map<String, Object> run) {
    return request.parameters().stream().map(name -> requireNonNull(run.get(name), name)).toList();
  }
}
