package io.outboxee.internal.engine.admin;

import io.outboxee.OutboxAdmin;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Store;
import io.outboxee.support.Audit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Serves the operators of one node. Safe on any thread.
 *
 * <p>A caller's thread never touches the database here, because it may be inside a JTA transaction.
 * It cuts its work into short requests, and hands them one at a time to one of two {@link
 * RequestLoop}s. The first serves status, which monitors wait for. The second serves searches and
 * changes, which may read much or wait for a lock. So any number of callers borrow two connections
 * at most, and no action stands in the way of a status.
 *
 * <p>A change reaches delivery through the database, on this node as on any other.
 */
public final class Operations {

  private final RequestLoop glances;
  private final RequestLoop actions;
  private final Eraser eraser;
  private final OutboxAdmin admin;

  /** Nothing runs until {@link #start}. */
  public Operations(Store store, Scheduler scheduler, Duration dedupWindow, Node node) {
    var leftovers = new Leftovers();
    glances = new RequestLoop(store.operatorSession(), scheduler, RequestLoop.Chore.NONE);
    actions = new RequestLoop(store.operatorSession(), scheduler, leftovers);
    eraser = new Eraser(actions, leftovers, node, scheduler, dedupWindow);
    admin = new Admin(glances, actions, leftovers, eraser, node, scheduler, Audit.APPLICATION);
  }

  /** Starts both loops. They take no connection until they have work. */
  public void start() {
    glances.start("outbox-status");
    actions.start("outbox-admin");
  }

  /** Ends the loops, if they were started. Calls that wait, and all later ones, fail. */
  public void stop() {
    actions.stop();
    glances.stop();
  }

  /** The operator's view. */
  public OutboxAdmin admin() {
    return admin;
  }

  /** Has erasures look into the messages that inbound routes have kept, too. */
  public void eraseWith(List<KeptMessage.Reader> readers) {
    eraser.readKeptWith(readers);
  }

  /**
   * What operators need from the node that they are on. Each method is called on the operator's own
   * thread, and may wait for the delivery loop.
   */
  public interface Node {

    /** Starts the node if need be, and waits until its schema and its consumers are in place. */
    void awaitPrepared();

    /** The same, and the node may migrate the schema for that whatever the settings say. */
    void awaitMigrated();

    /**
     * Has the delivery loop sequence this node's commits, read the head and act on what has
     * changed.
     *
     * @return whether it did so within this time
     */
    boolean catchUp(Duration patience);

    /**
     * Has the delivery loop look for staged events and save its consumers' progress soon.
     *
     * @return whether no event is staged, and no delayed event is due
     */
    boolean drain();

    /** The ids of the consumers that this node runs or is about to run. */
    Set<Long> running();

    /** The events that this node's version of a consumer takes, if it has that consumer. */
    Optional<Interest> interestOf(String consumer);
  }
}
