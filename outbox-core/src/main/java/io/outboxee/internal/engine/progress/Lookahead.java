package io.outboxee.internal.engine.progress;

import io.outboxee.spi.Logged;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Scans the log beyond a full window for events that are the first unfinished ones of their keys.
 *
 * <p>It keeps the keys that it has met in a Bloom filter, so its memory does not grow with the
 * backlog. The filter can take a new key for a known one, which only passes that event over. It
 * never takes a known key for a new one, which would break the key's order.
 */
final class Lookahead {

  private static final int BITS = 1 << 21;

  /** Of the events that it finds, it keeps the newest few of each page. */
  private static final int FOUND_IN_A_PAGE = 3;

  private static final int MOST_FOUND = 1000;

  private final BitSet met = new BitSet();
  private final List<Long> found = new ArrayList<>();
  private final Set<Long> busyKeys;
  private long scanned;

  /**
   * Begins after a position, up to which every unfinished event is parked or has one of these keys.
   */
  Lookahead(long position, Set<Long> busyKeys) {
    this.scanned = position;
    this.busyKeys = busyKeys;
    busyKeys.forEach(this::meet);
  }

  /** The position up to which it has scanned. */
  long scanned() {
    return scanned;
  }

  /** Whether all the keys that were busy at its beginning are among these. */
  boolean beganWithOnly(Set<Long> keys) {
    return keys.containsAll(busyKeys);
  }

  /** Takes the next page of the log: its size, the consumer's events, and their parked keys. */
  void scan(int positions, List<Logged> events, Set<Long> parkedKeys) {
    scanned += positions;
    List<Long> firsts = new ArrayList<>();
    for (Logged logged : events) {
      long key = logged.event().keyHash();
      if (meet(key) && !parkedKeys.contains(key)) {
        firsts.add(logged.position());
      }
    }
    found.addAll(firsts.subList(Math.max(0, firsts.size() - FOUND_IN_A_PAGE), firsts.size()));
    found.subList(0, Math.max(0, found.size() - MOST_FOUND)).clear();
  }

  boolean hasOneAfter(long position) {
    return !found.isEmpty() && found.get(found.size() - 1) > position;
  }

  /** Removes the newest event but so many, if it is after a position, and returns its position. */
  OptionalLong takeNewest(int passOver, long after) {
    int index = Math.max(0, found.size() - 1 - passOver);
    return found.isEmpty() || found.get(index) <= after
        ? OptionalLong.empty()
        : OptionalLong.of(found.remove(index));
  }

  /**
   * Notes a key, and tells whether it is certainly new. The low bits of a hash are its partition.
   */
  private boolean meet(long keyHash) {
    int one = (int) (keyHash >>> 43);
    int other = (int) (keyHash >>> 22) & (BITS - 1);
    boolean isNew = !met.get(one) || !met.get(other);
    met.set(one);
    met.set(other);
    return isNew;
  }
}
