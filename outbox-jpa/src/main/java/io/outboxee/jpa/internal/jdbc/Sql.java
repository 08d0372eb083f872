package io.outboxee.jpa.internal.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.OptionalLong;

/** Runs named statements on one connection. */
record Sql(Connection connection, Statements statements) {

  /** Something done with a connection. */
  @FunctionalInterface
  interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  /** Makes a value of the current row. */
  @FunctionalInterface
  interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /** Looks at the current row. */
  @FunctionalInterface
  interface Reader {
    void read(ResultSet row) throws SQLException;
  }

  Query named(String name) {
    return new Query(this, name);
  }

  /** A column that may be null. */
  static OptionalLong optional(ResultSet row, String column) throws SQLException {
    return optional(row.getLong(column), row);
  }

  /** The value that was just read from a row, unless it was null. */
  static OptionalLong optional(long value, ResultSet row) throws SQLException {
    return row.wasNull() ? OptionalLong.empty() : OptionalLong.of(value);
  }
}
