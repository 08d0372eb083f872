package io.outboxee.jpa.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;

/** A named entry of one or more statements, being given its parameters and run. */
final class Query {

  private final Connection connection;
  private final List<Statements.Request> requests;
  private final List<Map<String, Object>> batch = new ArrayList<>();
  private final Map<String, Sql.Reader> readers = new HashMap<>();
  private Map<String, Object> values = new HashMap<>();

  Query(Connection connection, List<Statements.Request> requests) {
    this.connection = connection;
    this.requests = requests;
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
          var columns = result.getMetaData();
          Sql.Reader reader =
              readers.isEmpty()
                  ? null
                  : readers.get(
                      columns.getColumnLabel(columns.getColumnCount()).toLowerCase(Locale.ROOT));
          while (reader != null && result.next()) {
            reader.read(result);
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
    return list(row -> Sql.optional(row, row.getMetaData().getColumnLabel(1))).stream()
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
    Statements.Request request = requests.get(0);
    try (PreparedStatement statement = connection.prepareStatement(request.text())) {
      for (Map<String, Object> run : batch) {
        bind(statement, request, run);
        statement.addBatch();
      }
      return Arrays.stream(statement.executeBatch()).sum();
    }
  }

  private int execute(Sql.Reader results) throws SQLException {
    int firstCount = -1;
    for (Statements.Request request : requests) {
      try (PreparedStatement statement = connection.prepareStatement(request.text())) {
        bind(statement, request, values);
        for (boolean rows = statement.execute();
            rows || statement.getUpdateCount() >= 0;
            rows = statement.getMoreResults()) {
          if (rows) {
            try (ResultSet result = statement.getResultSet()) {
              results.read(result);
            }
          } else if (firstCount < 0) {
            firstCount = statement.getUpdateCount();
          }
        }
      }
    }
    return firstCount;
  }

  private static void bind(
      PreparedStatement statement, Statements.Request request, Map<String, Object> values)
      throws SQLException {
    int index = 0;
    for (String parameter : request.parameters()) {
      statement.setObject(++index, requireNonNull(values.get(parameter), parameter));
    }
  }
}
