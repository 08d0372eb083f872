package io.outboxee.shop;

import io.outboxee.Envelope;
import io.outboxee.Outbox;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import java.util.UUID;

/** Keeps the orders. Each method is one transaction, and its events commit with its rows. */
@Stateless
public class Orders {

  @PersistenceContext EntityManager em;
  @Inject Outbox outbox;

  /** Stores the order and its event, or neither. */
  public OrderPlaced place(UUID shopper, String customer, Product product, int quantity) {
    var purchase = new Purchase(shopper, customer, product, quantity);
    em.persist(purchase);
    OrderPlaced placed = purchase.placed();
    outbox.publish(placed);
    return placed;
  }

  /** Notes that an order's receipt has gone out. A second call changes nothing. */
  public void receiptSent(String orderId) {
    Purchase purchase = em.find(Purchase.class, orderId, LockModeType.PESSIMISTIC_WRITE);
    if (!purchase.isReceiptSent()) {
      purchase.markReceiptSent();
      outbox.publish(new ReceiptSent(orderId));
      outbox.publish(Envelope.of(new Receipt(purchase.placed())).key(purchase.shopper()));
    }
  }

  /** The latest orders. */
  public List<Purchase> latest(int limit) {
    return em.createQuery("select p from Purchase p order by p.placedAt desc", Purchase.class)
        .setMaxResults(limit)
        .getResultList();
  }

  /** A shopper's latest receipts. */
  public List<Receipt> inbox(UUID shopper, int limit) {
    return em
        .createQuery(
            """
            select p from Purchase p where p.shopper = :shopper and p.receiptSent = true
            order by p.placedAt desc\
            """,
            Purchase.class)
        .setParameter("shopper", shopper.toString())
        .setMaxResults(limit)
        .getResultList()
        .stream()
        .map(purchase -> new Receipt(purchase.placed()))
        .toList();
  }
}
