package io.outboxee.it.faults.app.consumers;

import io.outboxee.Batch;
import io.outboxee.Durable;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Script;
import io.outboxee.it.faults.app.Sql;
import jakarta.ejb.Stateless;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.sql.SQLException;

/** An EJB that consumes batches in a container transaction, and writes through JDBC. */
@Stateless
public class Stock {
  public static final String STOCK = "stock";

  /** With no space, unlike any JPA provider, so that a trap can tell its insert from theirs. */
  public static final String COLUMNS = "effect(id, consumer)";

  @Inject Script script;
  @Inject Sql sql;

  @Durable(STOCK)
  public void reserve(@Observes Batch<Order> orders) throws SQLException {
    for (int i = 0; i < orders.size(); i++) {
      script.run(STOCK, orders.get(i), orders.delivery(i), () -> {});
    }
    sql.insert(COLUMNS, orders, order -> STOCK);
  }
}
