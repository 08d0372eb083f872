package io.outboxee.sse.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.spi.Mark;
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

  private List<Entry> entries = List.of();
  private int first;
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
    if (entries.isEmpty()) {
      return null;
    }
    Entry taken = entries.get(first);
    removeFirst();
    return taken;
  }

  /** Takes a copy of as many whole frames as fit, or of a part of a larger one, or no bytes. */
  public synchronized byte[] takeBytes(int max) {
    dropOutdated();
    if (entries.isEmpty()) {
      return NONE;
    }
    byte[] bytes = new byte[fitting(max)];
    for (int filled = 0; filled < bytes.length; ) {
      Entry entry = entries.get(first);
      byte[] frame = entry.item.frame();
      byte[] end = endingOf(entry);
      filled += copy(frame, 0, bytes, filled);
      filled += copy(end, frame.length, bytes, filled);
      if (sentOfFirst == frame.length + end.length) {
        removeFirst();
      }
    }
    return bytes;
  }

  /** Takes over a turn's items, whose stored events were read in that epoch, once it is empty. */
  synchronized void put(List<Entry> turn, int readIn) {
    if (!closed && !turn.isEmpty()) {
      replace(turn);
      epoch = readIn;
      torn = null;
      dropOutdated();
    }
  }

  /** Drops the stored events and what follows them, if any may have been erased since. */
  synchronized void dropOutdated() {
    int current = currentEpoch.getAsInt();
    if (entries.isEmpty() || epoch == current) {
      return;
    }
    int end = first;
    for (; end < entries.size(); end++) {
      Entry entry = entries.get(end);
      if (entry.item instanceof Item.Stored event) {
        rewind = entry.before;
        torn = end == first && sentOfFirst > 0 ? event.mark : null;
        break;
      }
    }
    replace(List.copyOf(entries.subList(first, end)));
    epoch = current;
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
    replace(List.of());
  }

  private void replace(List<Entry> others) {
    entries = others;
    first = 0;
  }

  private void removeFirst() {
    sentOfFirst = 0;
    if (++first == entries.size()) {
      replace(List.of());
    }
  }

  /** Copies what fits and is unsent of a part that begins at {@code start} in the first entry. */
  private int copy(byte[] part, int start, byte[] bytes, int filled) {
    int from = sentOfFirst - start;
    int length = Math.min(part.length - from, bytes.length - filled);
    if (length <= 0) {
      return 0;
    }
    System.arraycopy(part, from, bytes, filled, length);
    sentOfFirst += length;
    return length;
  }

  private int fitting(int max) {
    long total = -sentOfFirst;
    for (int i = first; i < entries.size(); i++) {
      Entry entry = entries.get(i);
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
