package io.outboxee.internal.engine.delivery;

import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.engine.loop.Alarm;
import java.util.EnumMap;
import java.util.Map;

/**
 * What the calls of one consumer have shown of late, and when its next probe is due. {@link Policy}
 * chooses calls by it.
 *
 * <p>Only first attempts say anything of the consumer. An event that has failed before is expected
 * to fail again.
 */
final class Health {

  /**
   * So many first attempts must fail in a row, at the least and at the most, to look like an
   * outage.
   */
  private static final int LEAST_TOLERANCE = 20;

  private static final int MOST_TOLERANCE = 640;

  /** How long it takes until an outage that has ended is forgotten. */
  private static final long MEMORY = 60_000;

  /** The longest that trouble outlasts the last failure. */
  private static final long TROUBLE = 10_000;

  private static final long LONGEST_PROBE_PAUSE = 2000;
  private static final long SHORT_GAP = 50;
  static final int LAST_STEP = 3;

  /** So many of a window's newest events must fail to make all of it look hopeless. */
  private static final int HOPELESS = 3;

  /** How long a few keys may fill a window before they count as holding it. */
  private static final long PATIENCE_WITH_FEW_KEYS = 2000;

  /** A window that reads this far in that time delivers faster than its events could be parked. */
  private static final long FAST_ENOUGH = 10_000;

  private final long longestPause;
  private final Map<Pick, Share> shares = new EnumMap<>(Pick.class);

  /** The time that the pick of the last call had used when that began. */
  private long clock;

  private int failuresInARow;
  private int refusalsInARow;
  private int tolerance = LEAST_TOLERANCE;
  private long recoveredAt;
  private long troubledUntil;
  private int pauses;
  private int probeStep;
  private long logEnd;
  private long probedLogEnd;
  private long probeAt;
  private long retryProbeAt;
  private long healthyAhead;
  private int newestFailures;
  private long fewKeysSince = Alarm.NEVER;
  private long fewKeysFrom;

  /** The calls of one pick: how many run, and the milliseconds that all have taken. */
  private static final class Share {
    int running;
    long used;
  }

  Health(ConsumerSettings settings) {
    longestPause = Math.min(LONGEST_PROBE_PAUSE, 2 * settings.initialDelay().toMillis());
  }

  /** Whether so many new events have failed in a row that the downstream may be away. */
  boolean looksDown() {
    return failuresInARow >= tolerance;
  }

  /** Whether failures are so slow or so many that they keep other events waiting. */
  boolean isTroubled(long now) {
    return looksDown() || now < troubledUntil || isOvertaking();
  }

  /** Whether an event beyond the window has succeeded, and the window has yet to reach it. */
  boolean isOvertaking() {
    return healthyAhead > 0;
  }

  /** Whether even the newest events of the window fail, while healthy ones wait beyond it. */
  boolean isWindowHopeless() {
    return isOvertaking() && newestFailures >= HOPELESS;
  }

  /** Whether a backlog has long moved slowly, with fewer keys in the window than calls to give. */
  boolean isHeldByFewKeys(long now) {
    return now - fewKeysSince >= PATIENCE_WITH_FEW_KEYS;
  }

  /**
   * Where the next probe stands in its round. A round is steps 0 and {@link #LAST_STEP}, with the
   * two between them, at short gaps, if the log has grown since the last round.
   */
  int probeStep() {
    return probeStep;
  }

  /** When the next probe is due. */
  long probeAt() {
    return probeAt;
  }

  /** When the next probe of a blocking retry is due. Those are no part of a round. */
  long retryProbeAt() {
    return retryProbeAt;
  }

  /** Whether one pick has had less of the calls: fewer that run now, or else less time. */
  boolean hasHadLess(Pick one, Pick other) {
    int difference = shareOf(one).running - shareOf(other).running;
    return difference == 0 ? usedBy(one) < usedBy(other) : difference < 0;
  }

  /** A pick that had nothing to do has saved no time up. */
  private long usedBy(Pick pick) {
    return Math.max(shareOf(pick).used, clock);
  }

  private Share shareOf(Pick pick) {
    return shares.computeIfAbsent(pick, key -> new Share());
  }

  void started(Pick pick, long now) {
    clock = usedBy(pick);
    shareOf(pick).running++;
    shareOf(pick).used = clock + 1;
    if (pick == Pick.BLOCKING_RETRY) {
      retryProbeAt = now + pause();
    } else if (looksDown() && !isOvertaking()) {
      probed(now);
    }
  }

  private void probed(long now) {
    boolean goesOn = probeStep == 0 ? logEnd > probedLogEnd : probeStep < LAST_STEP - 1;
    if (probeStep == 0) {
      probedLogEnd = logEnd;
    }
    if (goesOn) {
      probeStep++;
      probeAt = now + Math.min(SHORT_GAP, longestPause);
    } else {
      probeStep = probeStep == LAST_STEP ? 0 : LAST_STEP;
      pauses++;
      probeAt = now + pause();
    }
  }

  void ended(Pick pick, long millis) {
    shareOf(pick).running--;
    shareOf(pick).used += millis;
  }

  /** The pauses begin at an eighth of the longest, so that a short outage is soon over. */
  private long pause() {
    return (long) (longestPause * Math.min(1, Math.pow(1.25, pauses) / 8));
  }

  /**
   * An outage that ends in a success may have been a run of bad events, so the next may be longer.
   */
  void succeeded(long now) {
    if (looksDown()) {
      tolerance = Math.min(MOST_TOLERANCE, 2 * tolerance);
      recoveredAt = now;
      troubledUntil = now + TROUBLE;
    }
    failuresInARow = 0;
    refusalsInARow = 0;
  }

  /** A call has failed. It makes for trouble once such calls keep half of one worker busy. */
  void failed(long millis, long now) {
    troubledUntil = Math.min(now + TROUBLE, Math.max(troubledUntil, now) + 2 * millis);
  }

  /**
   * A first attempt has failed.
   *
   * @param downstreamMayBeAway false if the failure is known to be the event's own
   */
  void firstAttemptFailed(boolean downstreamMayBeAway, long now) {
    if (++refusalsInARow >= LEAST_TOLERANCE) {
      refusalsInARow = LEAST_TOLERANCE;
      troubledUntil = now + TROUBLE;
    }
    if (downstreamMayBeAway && !looksDown()) {
      if (now - recoveredAt >= MEMORY) {
        tolerance = LEAST_TOLERANCE;
      }
      if (++failuresInARow >= tolerance) {
        pauses = 0;
        probeStep = 0;
        probeAt = now + pause();
      }
    }
  }

  /** An event beyond the window has succeeded. */
  void succeededAhead(long position) {
    healthyAhead = position;
    newestFailures = 0;
  }

  /** A call of the newest event in the window has ended. */
  void newestEnded(boolean failed) {
    newestFailures = failed ? Math.min(HOPELESS, newestFailures + 1) : 0;
  }

  /** The window has taken newer events, and has now read the log up to a position. */
  void advanced(long position, long now) {
    newestFailures = 0;
    if (isOvertaking() && position >= healthyAhead) {
      healthyAhead = 0;
      failuresInARow = 0;
      troubledUntil = now + TROUBLE;
    }
  }

  /** The window has read the log up to a position, and has too few keys for its calls or not. */
  void filled(boolean fewKeys, long position, long end, long now) {
    logEnd = end;
    if (!fewKeys) {
      fewKeysSince = Alarm.NEVER;
    } else if (fewKeysSince == Alarm.NEVER || position - fewKeysFrom >= FAST_ENOUGH) {
      fewKeysSince = now;
      fewKeysFrom = position;
    }
  }

  /** The window was parked, so other keys can come in. */
  void spilled() {
    fewKeysSince = Alarm.NEVER;
  }
}
