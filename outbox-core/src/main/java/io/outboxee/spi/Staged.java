package io.outboxee.spi;

import io.outboxee.support.text.Digests;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event on its way into the log.
 *
 * @param deliverAt when it falls due, or null for at once
 * @param givenId whether the publisher chose the id, so that a repeat is dropped
 */
public record Staged(StoredEvent event, @Nullable Instant deliverAt, boolean givenId) {

  /** What repeats of this event have in common, or null if its id was generated. */
  public @Nullable String identity() {
    if (!givenId) {
      return null;
    }
    String key = event.key() == null ? "" : "=" + event.key();
    String source = event.headers().getOrDefault(StoredEvent.SOURCE, "");
    return Digests.hex(String.join("\0", source, event.kind().name(), key, event.id()));
  }
}
