package io.outboxee.it.faults.app.parts;

import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Shop;
import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.sql.SQLException;

/** Places an order in a new transaction. */
@Stateless
public class Apart {
  @Resource SessionContext context;
  @Inject Shop shop;

  @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
  public void place(Order order, boolean fails) throws SQLException {
    shop.place(order);
    if (fails) {
      context.setRollbackOnly();
    }
  }

  /** Dooms the caller's transaction. */
  public void markForRollback() {
    context.setRollbackOnly();
  }
}
