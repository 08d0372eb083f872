package io.outboxee.internal.engine.delivery;

import io.outboxee.internal.engine.loop.Alarm;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the call that starts next on this node, and when a full window makes room.
 *
 * <p>The aim is that failures on some keys hold up no others, while an outage spends few attempts.
 * The two look alike until a healthy event is tried, so a consumer whose calls fail keeps trying
 * events that have little in common with those that failed.
 *
 * <ol>
 *   <li>Consumers take turns, each within its concurrency.
 *   <li>They share the transactions equally: see {@link #mayTransact}.
 *   <li>An event that may have ended a JVM goes first, and alone.
 *   <li>A consumer that looks down makes only probes: see {@link #probe}.
 *   <li>Otherwise untried events and retries share its calls: see {@link #share}.
 *   <li>A troubled consumer with a full window tries events from beyond it. If one succeeds while
 *       the window's newest fail, the window is parked to reach the healthy ones.
 *   <li>A full window that leaves calls unused is parked if other keys wait behind it.
 * </ol>
 *
 * <p>A rule may read a consumer's settings, its {@link ReadyLanes}, its {@link Health} and the
 * node's {@link Transactions}. It changes nothing, and it cannot break a key's order, since only
 * the first event of a lane is ever ready. What a rule needs to know of earlier calls is kept in
 * {@link Health}.
 */
final class Policy {

  /** The picks that share a consumer's calls. Of two that have had the same, the earlier wins. */
  private static final List<Pick> WHEN_WELL = List.of(Pick.RETRY, Pick.OLDEST);

  private static final List<Pick> WHEN_TROUBLED =
      List.of(Pick.NEWEST, Pick.NEWEST_RETRY, Pick.RETRY, Pick.OLDEST);

  private final Transactions transactions;
  private final Suspects suspects;

  /** The windows that may have ready lanes, in the order of their turns. */
  private final Set<Window> turns = new LinkedHashSet<>();

  /** The first event of a lane. In a batch, it is joined by the next ones of the same pick. */
  record Choice(Window window, Pick pick, Lane lane, int mostEvents) {}

  Policy(Transactions transactions, Suspects suspects) {
    this.transactions = transactions;
    this.suspects = suspects;
  }

  /** Gives a window its turns, if it has ready lanes. */
  void consider(Window window) {
    if (!window.ready.isEmpty()) {
      turns.add(window);
    }
  }

  /** Sends a window that has had its turn to the back. */
  void served(Window window) {
    if (turns.size() > 1 && turns.remove(window)) {
      turns.add(window);
    }
  }

  /** The call that should start now, if any. */
  @Nullable Choice next(long now) {
    for (Iterator<Window> windows = turns.iterator(); windows.hasNext(); ) {
      Window window = windows.next();
      if (window.ready.isEmpty()) {
        windows.remove();
        continue;
      }
      Pick pick = window.hasFreeCall() ? pick(window, now) : null;
      Lane lane = pick == null ? null : laneOf(window, pick);
      if (pick != null && lane != null && mayStart(window, lane, now)) {
        boolean single = pick == Pick.SUSPECT || window.health.looksDown();
        return new Choice(window, pick, lane, single ? 1 : window.spec.settings().batchSize());
      }
    }
    return null;
  }

  /** An event from beyond the window was chosen by the same rule when it was offered. */
  private static Lane laneOf(Window window, Pick pick) {
    Lane first = window.ready.first(pick);
    int passedOver = pick == Pick.NEWEST && !first.isAhead() ? passesOver(window.health) : 0;
    return passedOver == 0 ? first : window.ready.newest(passedOver);
  }

  /**
   * How many of the newest events the next probe passes over. The second of a round passes one, or
   * all would fail if every transaction ended in a bad event.
   */
  static int passesOver(Health health) {
    return health.looksDown() && !health.isOvertaking() && health.probeStep() == 1 ? 1 : 0;
  }

  /** Asks to be run again when a probe falls due. */
  void wakeForProbes(long now, Alarm alarm) {
    for (Window window : turns) {
      if (window.health.looksDown() && window.health.probeAt() > now) {
        alarm.at(window.health.probeAt());
      }
    }
  }

  private boolean mayStart(Window window, Lane lane, long now) {
    return lane.partition.mayCallAt(now)
        && (!lane.first().route.transactional() || mayTransact(window));
  }

  /**
   * Busy consumers get equal shares. None takes the last transaction as its second if there are
   * other consumers, so that one that hangs cannot shut them out.
   */
  private boolean mayTransact(Window window) {
    int limit = transactions.limit();
    if (window.transactions == 0 || transactions.users().size() == 1) {
      return transactions.open() < limit;
    }
    long busy = transactions.users().stream().filter(Policy::wantsTransactions).count();
    return transactions.open() < limit - 1 && window.transactions * busy < limit;
  }

  private static boolean wantsTransactions(Window window) {
    return window.transactions > 0 || (!window.ready.isEmpty() && !window.health.looksDown());
  }

  private @Nullable Pick pick(Window window, long now) {
    Health health = window.health;
    if (health.looksDown() && now < health.probeAt() && !health.isOvertaking()) {
      return probeBetweenRounds(window, now);
    }
    if (window.ready.has(Pick.SUSPECT) && suspects.mayRunOne(now)) {
      return Pick.SUSPECT;
    }
    return health.looksDown() ? probe(window) : share(window, now);
  }

  /**
   * A round of probes takes the newest untried events and then the oldest. Once one from beyond the
   * window has succeeded they need no pause, and only look for where the failing events end.
   */
  private static @Nullable Pick probe(Window window) {
    Health health = window.health;
    if (health.isWindowHopeless()) {
      return null;
    }
    if (!window.ready.has(Pick.NEWEST)) {
      return window.ready.has(Pick.RETRY) ? Pick.RETRY : null;
    }
    boolean last = !health.isOvertaking() && health.probeStep() == Health.LAST_STEP;
    return last ? Pick.OLDEST : Pick.NEWEST;
  }

  /**
   * A short outage may have left every healthy key behind a retry, so that all untried events are
   * bad. Such retries are therefore probed too. Other retries keep their attempts.
   */
  private static @Nullable Pick probeBetweenRounds(Window window, long now) {
    boolean due = now >= window.health.retryProbeAt() && window.ready.has(Pick.NEWEST);
    return due && window.ready.has(Pick.BLOCKING_RETRY) ? Pick.BLOCKING_RETRY : null;
  }

  /**
   * The pick that has had less gets the call, so slow retries cannot crowd new events out. In
   * trouble the newest of each kind get a share too, or they would wait until all older ones had
   * failed.
   */
  private static @Nullable Pick share(Window window, long now) {
    Health health = window.health;
    Pick least = null;
    for (Pick pick : health.isTroubled(now) ? WHEN_TROUBLED : WHEN_WELL) {
      if (window.ready.has(pick) && (least == null || health.hasHadLess(pick, least))) {
        least = pick;
      }
    }
    return least;
  }

  /** What to do about the events in the log that a full window has no room for. */
  static Demand.Beyond beyond(Window window, long now) {
    Health health = window.health;
    if (health.isWindowHopeless()) {
      return Demand.Beyond.PARK_THE_WINDOW;
    }
    if (health.isHeldByFewKeys(now)) {
      return Demand.Beyond.PARK_FOR_OTHER_KEYS;
    }
    return health.isTroubled(now) && !health.isOvertaking()
        ? Demand.Beyond.TRY_THE_NEWEST
        : Demand.Beyond.WAIT;
  }

  /** Whether parked events that fill a window go back to their table, so that others get in. */
  static boolean parksAgain(Window window, long now) {
    return window.health.isHeldByFewKeys(now);
  }
}
