package io.outboxee.it.arquillian.ejb;

import io.outboxee.Outbox;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;

/** Publishes in transactions that it manages itself. */
@Stateless
@TransactionManagement(TransactionManagementType.BEAN)
public class Errands {

  @Inject Outbox outbox;
  @Resource UserTransaction transaction;

  public void rollBackAndCommit(OrderPlaced order) throws Exception {
    transaction.begin();
    outbox.publish(order);
    transaction.rollback();
    transaction.begin();
    outbox.publish(order);
    transaction.commit();
  }
}
