package io.outboxee.sse.internal.web;

import io.outboxee.spi.EventLog;
import io.outboxee.sse.internal.hub.Revocations;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

/** Puts revocations in the log. */
@ApplicationScoped
public class RevocationWriter {

  @Inject EventLog log;

  /** Writes one in the caller's transaction, or else in one of its own. */
  @Transactional
  public void write(String holder) {
    log.stage(Revocations.of(holder));
  }
}
