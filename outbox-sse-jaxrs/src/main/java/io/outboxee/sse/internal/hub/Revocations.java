package io.outboxee.sse.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.spi.EventLog;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Carries the end of a holder's streams to every node, as an event of the log whose id is the
 * holder. It has the topic of a tombstone, so no consumer, relay or stream of any version takes it.
 *
 * <p>This sees each event before the hub does, so a stream gets none that was logged after its
 * revocation. Safe on any thread.
 */
public final class Revocations implements EventLog.Listener {

  private static final Kind KIND =
      new Kind(StoredEvent.REVOCATION, StoredEvent.REVOCATION, List.of(), 0);

  private final Consumer<String> revoke;
  private final EventLog.Listener next;

  /** Revocations up to here are done, or older than every stream. */
  private long seen = Long.MAX_VALUE;

  Revocations(Consumer<String> revoke, EventLog.Listener next) {
    this.revoke = revoke;
    this.next = next;
  }

  /** The event that revokes a holder. */
  public static StoredEvent of(String holder) {
    return new StoredEvent(
        holder, KIND, StoredEvent.ERASED, null, 0, Map.of(), "{}".getBytes(UTF_8));
  }

  @Override
  public synchronized void moved(Mark mark) {
    seen = mark.position();
    next.moved(mark);
  }

  @Override
  public void appended(List<Logged> events) {
    applyNew(events);
    next.appended(events);
  }

  /** Also for pages, in which a subscriber may read further than the hub has heard. */
  synchronized void applyNew(List<Logged> events) {
    for (Logged logged : events) {
      StoredEvent event = logged.event();
      if (logged.position() > seen) {
        if (event.topic().equals(StoredEvent.ERASED) && event.kind().name().equals(KIND.name())) {
          revoke.accept(event.id());
        }
        // A page may begin beyond events that are yet to be appended.
        if (logged.position() == seen + 1) {
          seen++;
        }
      }
    }
  }
}
