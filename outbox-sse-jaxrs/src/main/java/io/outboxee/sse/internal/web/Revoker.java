package io.outboxee.sse.internal.web;

import io.outboxee.sse.internal.hub.Hub;
import io.outboxee.sse.internal.hub.Threads;
import java.lang.System.Logger.Level;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Ends a holder's streams: on this node at once, and on the others through the log. */
record Revoker(Hub hub, Threads threads, RevocationWriter writer) {

  private static final System.Logger LOG = System.getLogger(Revoker.class.getName());
  private static final int PATIENCE_SECONDS = 2;

  void here(String holder) {
    hub.revoke(holder);
  }

  /** With the caller's transaction, if it has one. A failure is the caller's. */
  void inTransaction(String holder) {
    here(holder);
    writer.write(holder);
  }

  /** Apart from the caller, whose logout must neither fail nor hang while the database is away. */
  void everywhere(String holder) {
    here(holder);
    if (hub.isStopped()) {
      return;
    }
    var written = new CountDownLatch(1);
    threads.write(
        () -> {
          writeOrWarn(holder);
          written.countDown();
        });
    try {
      if (!written.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        LOG.log(Level.DEBUG, "Other nodes will hear later that a login has ended");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void writeOrWarn(String holder) {
    try {
      writer.write(holder);
    } catch (RuntimeException e) {
      LOG.log(
          Level.WARNING,
          "Other nodes were not told that a login has ended. Its streams there end at their age.",
          e);
    }
  }
}
