package io.outboxee.it.faults.app;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Plain JDBC in the caller's transaction. */
@ApplicationScoped
public class Sql {
  /** Within every driver's limit on parameters. */
  private static final int ROWS_AT_ONCE = 1000;

  private DataSource source;

  @PostConstruct
  void lookUp() {
    try {
      source = InitialContext.doLookup("jdbc/app");
    } catch (NamingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Runs a statement without parameters. */
  public void execute(String sql) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Inserts the id of each order with a text, in order. */
  public void insert(String into, List<Order> orders, Function<Order, String> text)
      throws SQLException {
    for (int from = 0; from < orders.size(); from += ROWS_AT_ONCE) {
      insertAtOnce(into, orders.subList(from, Math.min(from + ROWS_AT_ONCE, orders.size())), text);
    }
  }

  private void insertAtOnce(String into, List<Order> orders, Function<Order, String> text)
      throws SQLException {
    String sql =
        "insert into "
            + into
            + " values "
            + String.join(", ", Collections.nCopies(orders.size(), "(?, ?)"));
    try (Connection connection = source.getConnection();
        PreparedStatement insert = connection.prepareStatement(sql)) {
      int index = 0;
      for (Order order : orders) {
        insert.setLong(++index, order.id());
        insert.setString(++index, text.apply(order));
      }
      insert.execute();
    }
  }
}
