package io.outboxee.internal.engine.admin;

import io.outboxee.internal.engine.loop.Requests;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.StoreException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the requests of other threads in the order of their arrival, outside their transactions. It
 * borrows a connection for the first request, and gives it back when no more are coming.
 */
final class RequestLoop implements Scheduler.Step {

  private static final Logger LOG = System.getLogger(RequestLoop.class.getName());

  /** How long the connection is kept after a request, so that a long action borrows only once. */
  private static final long LINGER_MILLIS = 50;

  private static final long CHORE_MILLIS = 60_000;

  /** Work that no caller waits for. It is done once a minute, while there is no request. */
  interface Chore {

    Chore NONE = session -> false;

    /** Does a bounded amount of the work, and tells whether more may be left. */
    boolean doSome(OperatorSession session);
  }

  private final OperatorSession session;
  private final Scheduler scheduler;
  private final Chore chore;
  private final Requests requests;
  private volatile Scheduler.@Nullable Loop loop;

  // The rest is for the loop's thread.
  private boolean borrowed;
  private boolean gaveBack;
  private long giveBackAt;
  private long choreAt;

  RequestLoop(OperatorSession session, Scheduler scheduler, Chore chore) {
    this.session = session;
    this.scheduler = scheduler;
    this.chore = chore;
    this.requests = new Requests(scheduler, () -> withLoop(Scheduler.Loop::wake));
  }

  void start(String name) {
    choreAt = scheduler.now() + CHORE_MILLIS;
    Scheduler.Loop started = scheduler.loop(name, this);
    loop = started;
    started.wake(); // A request may have come since its first run, with no loop to wake.
  }

  void stop() {
    requests.close();
    withLoop(Scheduler.Loop::stop);
  }

  private void withLoop(Consumer<Scheduler.Loop> action) {
    Optional.ofNullable(loop).ifPresent(action);
  }

  /** Has the loop do something, and waits for the result or the exception. */
  <T> T call(Function<OperatorSession, T> work) {
    return requests.call(() -> work.apply(session));
  }

  void execute(Consumer<OperatorSession> work) {
    requests.run(() -> work.accept(session));
  }

  @Override
  public long run() {
    gaveBack = false;
    long now = scheduler.now();
    requests.admit();
    if (requests.serve()) {
      return keepConnection();
    }
    if (now >= choreAt) {
      doChore(now);
      return keepConnection();
    }
    if (!borrowed) {
      return choreAt - now;
    }
    if (now < giveBackAt) {
      return giveBackAt - now;
    }
    session.close();
    borrowed = false;
    gaveBack = true;
    return 0;
  }

  private void doChore(long now) {
    choreAt = now + CHORE_MILLIS;
    try {
      if (chore.doSome(session)) {
        choreAt = now;
      }
    } catch (StoreException | IllegalStateException e) {
      LOG.log(Level.DEBUG, "The chore is tried again later; the delivery loop logs an outage", e);
    }
  }

  private long keepConnection() {
    borrowed = true;
    giveBackAt = scheduler.now() + LINGER_MILLIS;
    return 0;
  }

  @Override
  public Optional<Session> session() {
    return Optional.of(session);
  }

  @Override
  public boolean gaveConnectionBack() {
    return gaveBack;
  }

  @Override
  public void close() {
    requests.close();
    session.close();
  }
}
