package io.outboxee.internal.engine.admin;

import io.outboxee.spi.store.OperatorSession;
import java.util.OptionalLong;

/**
 * Deletes the parked events of consumers that have been removed. A removal leaves them behind, so
 * that it is one short transaction however many there are. Nothing reads them any more, and so they
 * are deleted without the locks that delivery needs.
 *
 * <p>An operator's removal waits for this work. As a chore it also covers a removal that was cut
 * short, and the local consumers that nodes remove by themselves. For one loop's thread.
 */
final class Leftovers implements RequestLoop.Chore {

  private long consumer;

  /** The highest position that may be left of that consumer, or 0 if none is. */
  private long upTo;

  @Override
  public boolean doSome(OperatorSession session) {
    if (upTo == 0) {
      OptionalLong removed = session.repairs().removedWithLeftovers();
      if (removed.isEmpty()) {
        return false;
      }
      consumer = removed.getAsLong();
      upTo = Long.MAX_VALUE;
    }
    upTo = session.repairs().deleteLeftovers(consumer, upTo);
    return true;
  }

  /** Waits until the loop that has this chore has deleted them all. For any other thread. */
  void deleteAllOn(RequestLoop loop) {
    boolean more;
    do {
      more = loop.call(this::doSome);
    } while (more);
  }
}
