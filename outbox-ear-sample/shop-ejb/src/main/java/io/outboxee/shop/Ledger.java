package io.outboxee.shop;

import io.outboxee.Durable;
import io.outboxee.Outbox;
import jakarta.ejb.Stateless;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceContext;
import java.util.List;

/** Adds up the revenue. */
@Stateless
public class Ledger {

  @PersistenceContext EntityManager em;
  @Inject Outbox outbox;

  /**
   * Books an order. This runs in a container transaction, so its writes happen once, whatever
   * crashes: it needs no check for repeats.
   */
  @Durable(value = "book-revenue", concurrency = 1)
  public void book(@Observes OrderPlaced order) {
    Account account =
        em.find(Account.class, order.product().name(), LockModeType.PESSIMISTIC_WRITE);
    if (account == null) {
      account = new Account(order.product());
      em.persist(account);
    }
    account.add(order);
    outbox.publish(account.totals());
  }

  /** The totals of each product that has sold. */
  public List<RevenueBooked> totals() {
    return em.createQuery("select a from Account a", Account.class).getResultList().stream()
        .map(Account::totals)
        .toList();
  }
}
