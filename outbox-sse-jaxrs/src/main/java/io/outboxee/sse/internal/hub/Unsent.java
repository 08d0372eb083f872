package io.outboxee.sse.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.spi.Mark;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The items of a subscriber's last turn that its outlet has not taken yet. Safe on any thread.
 *
 * <p>An outlet keeps nothing but what it is writing, so everything else can still be taken back:
 * for good when the stream ends, and to be read from the log again after an erasure. A turn's
 * stored events come after its notices, so taking back the former never drops the latter.
 *
 * <p>A frame that is larger than one write may be half sent at an erasure. It is dropped too, and
 * the stream is <em>torn</em>: it can only go on with the rest of that very event.
 */
public final class Unsent {

  private static final byte[] NONE = {};

  private final IntSupplier currentEpoch;

  private Deque<Entry> entries = new ArrayDeque<>(0);
  private int epoch;
  private int sentOfFirst;
  private @Nullable Mark rewind;
  private @Nullable Mark torn;
  private boolean closed;
  private String restOfId = "";
  private byte[] ending = {'\n', '\n'};

  /**
   * An item, whose id is its {@link Item#sharedId} followed by {@code restOfId}.
   *
   * @param before for a stored event, the point from which it would be read again
   */
  public record Entry(Item item, String restOfId, @Nullable Mark before) {}

  Unsent(IntSupplier currentEpoch) {
    this.currentEpoch = currentEpoch;
  }

  /** Takes the next item, or returns null if there is none. */
  public synchronized @Nullable Entry take() {
    dropOutdated();
    return entries.poll();
  }

  /** Takes a copy of as many whole frames as fit, or of a part of a larger one, or no bytes. */
  public synchronized byte[] takeBytes(int max) {
    dropOutdated();
    if (entries.isEmpty()) {
      return NONE;
    }
    byte[] bytes = new byte[fitting(max)];
    for (int filled = 0; filled < bytes.length; ) {
      Entry first = entries.element();
      byte[] frame = first.item.frame();
      byte[] end = endingOf(first);
      boolean inFrame = sentOfFirst < frame.length;
      byte[] part = inFrame ? frame : end;
      int from = inFrame ? sentOfFirst : sentOfFirst - frame.length;
      int length = Math.min(part.length - from, bytes.length - filled);
      System.arraycopy(part, from, bytes, filled, length);
      filled += length;
      sentOfFirst += length;
      if (sentOfFirst == frame.length + end.length) {
        entries.remove();
        sentOfFirst = 0;
      }
    }
    return bytes;
  }

  /** Adds a turn's items, whose stored events were read in that epoch. */
  synchronized void put(List<Entry> turn, int readIn) {
    if (!closed && !turn.isEmpty()) {
      entries.addAll(turn);
      epoch = readIn;
      torn = null;
      dropOutdated();
    }
  }

  /** Drops the stored events and what follows them, if any may have been erased since. */
  synchronized void dropOutdated() {
    if (entries.isEmpty() || epoch == currentEpoch.getAsInt()) {
      return;
    }
    Deque<Entry> kept = new ArrayDeque<>(0);
    for (Entry entry : entries) {
      if (entry.item instanceof Item.Stored event) {
        rewind = entry.before;
        torn = kept.isEmpty() && sentOfFirst > 0 ? event.mark : null;
        break;
      }
      kept.add(entry);
    }
    entries = kept;
    epoch = currentEpoch.getAsInt();
  }

  /** Where the cursor must go back to, if events have been dropped since this was last asked. */
  synchronized @Nullable Mark takeRewind() {
    Mark taken = rewind;
    rewind = null;
    return taken;
  }

  /** The event that is half sent and must come first in the next turn, if the stream is torn. */
  synchronized @Nullable Mark torn() {
    return torn;
  }

  /** Drops everything, and whatever is added later. */
  synchronized void close() {
    closed = true;
    entries = new ArrayDeque<>(0);
  }

  private int fitting(int max) {
    long total = -sentOfFirst;
    for (Entry entry : entries) {
      long with = total + entry.item.frame().length + endingOf(entry).length;
      if (with > max) {
        return total > 0 ? (int) total : max;
      }
      total = with;
    }
    return (int) total;
  }

  /** The rest of the id and the blank line. Most entries in a row have the same. */
  private byte[] endingOf(Entry entry) {
    if (!entry.restOfId.equals(restOfId)) {
      restOfId = entry.restOfId;
      ending = (restOfId + "\n\n").getBytes(UTF_8);
    }
    return ending;
  }
}
