package io.outboxee.spi.store;

import io.outboxee.spi.Mark;
import java.util.List;
import java.util.Set;

/** The receipts of one consumer transaction, which make its writes happen once. */
public interface Receipts {

  /** Takes the transaction's connection from the pool, so that a wait for that can be noticed. */
  default void connect() {}

  /**
   * Inserts a receipt for each event that has none, and only then checks the epochs.
   *
   * @param receipts of one consumer
   * @return the positions that had none, which are the ones to deliver
   * @throws StoreException if another transaction holds one, or a partition has a new owner
   */
  Set<Long> take(List<Receipt> receipts);

  /** Throws unless the transaction can still commit, with the receipts that it took. */
  void confirm();

  /**
   * From any thread: cuts the transaction's connection, if it still has one. No interrupt ends the
   * wait for a database that has gone silent.
   */
  default void abort() {}

  /** One event, and the cursor under which it is delivered. */
  record Receipt(Cursor cursor, Mark event) {}
}
