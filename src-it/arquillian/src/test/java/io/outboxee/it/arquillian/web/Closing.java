package io.outboxee.it.arquillian.web;

import io.outboxee.it.arquillian.lib.Seen;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.enterprise.inject.spi.EventMetadata;
import jakarta.inject.Inject;

/** An observer that runs just before the commit, where CDI only logs what it throws. */
@ApplicationScoped
public class Closing {

  public record Finally(String ref, Runnable work) {}

  @Inject Seen seen;

  void close(
      @Observes(during = TransactionPhase.BEFORE_COMPLETION) Finally task, EventMetadata metadata) {
    seen.add("closing", task.ref(), metadata.getType());
    task.work().run();
  }
}
