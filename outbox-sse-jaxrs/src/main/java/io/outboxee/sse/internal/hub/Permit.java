package io.outboxee.sse.internal.hub;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How long a stream may go on.
 *
 * @param holders stand for its user and its session; {@link Hub#revoke} of either ends it
 * @param since the {@link System#nanoTime} at which the application began to check its access
 * @param until when it ends at the latest, or null
 * @param isRechecked whether it ends at {@code outbox.sse.login-max-age}
 */
public record Permit(
    Set<String> holders, long since, @Nullable Instant until, boolean isRechecked) {

  /** For a stream that anyone may have. */
  public static final Permit PUBLIC = new Permit(Set.of(), 0, null, false);

  /** Whether its time is up. */
  public boolean hasExpired() {
    return until != null && !until.isAfter(Instant.now());
  }
}
