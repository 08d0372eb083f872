package io.outboxee.it.arquillian;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Waits inside the server, on the test's own thread, which has the application's context. */
public final class Waiting {

  public static final Duration PATIENCE = Duration.ofSeconds(60);

  private Waiting() {}

  public static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE)
        .untilAsserted(assertion);
  }
}
