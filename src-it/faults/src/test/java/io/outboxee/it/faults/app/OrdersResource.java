package io.outboxee.it.faults.app;

import io.outboxee.Outbox;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.SQLException;

/** Runs business transactions. */
@Path("orders")
@ApplicationScoped
public class OrdersResource {
  @Resource UserTransaction transaction;
  @Resource TransactionSynchronizationRegistry registry;
  @Inject Shop shop;
  @Inject Outside outside;
  @Inject Outbox outbox;
  @Inject Sql sql;

  /** Runs one. */
  @POST
  public void place(Placing placing) throws Exception {
    transaction.setTransactionTimeout(900);
    transaction.begin();
    try {
      shop.place(placing);
      placing.option(Placing.HOLD).ifPresent(this::holdBeforeCommit);
      if (placing.option(Placing.ROLL_BACK).isEmpty()) {
        transaction.commit();
      }
    } finally {
      if (transaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
        transaction.rollback();
      }
    }
  }

  /** Runs one that does not use the outbox: a plain insert stands in for the events. */
  @POST
  @Path("plain")
  @Transactional(rollbackOn = SQLException.class)
  public void insert(Placing placing) throws SQLException {
    sql.insert("plain_sale", placing.orders(), Order::key);
    sql.insert("plain_event", placing.orders(), Order::toString);
  }

  /** Forgets the transaction. */
  @POST
  @Path("without-transaction")
  public void publish(Order order) {
    outbox.publish(order);
  }

  private void holdBeforeCommit(String gate) {
    registry.registerInterposedSynchronization(
        new Synchronization() {
          @Override
          public void beforeCompletion() {
            outside.pass(gate);
          }

          @Override
          public void afterCompletion(int status) {}
        });
  }
}
