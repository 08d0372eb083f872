package io.outboxee.shop;

import jakarta.enterprise.context.ApplicationScoped;
import java.net.ConnectException;
import java.time.Duration;
import java.util.function.IntConsumer;

/** Stands in for a system outside the database: it is slow, and it can be down. */
@ApplicationScoped
public class MailServer {

  private static final Duration STEP = Duration.ofMillis(250);

  private volatile boolean up = true;

  public boolean isUp() {
    return up;
  }

  /** Switches it on or off. A restart switches it on. */
  public void setUp(boolean up) {
    this.up = up;
  }

  void send(IntConsumer percentDone) throws ConnectException, InterruptedException {
    for (int percent = 0; percent < 100; percent += 10) {
      percentDone.accept(percent);
      if (!up) {
        throw new ConnectException("The mail server is switched off");
      }
      Thread.sleep(STEP.toMillis());
    }
  }
}
