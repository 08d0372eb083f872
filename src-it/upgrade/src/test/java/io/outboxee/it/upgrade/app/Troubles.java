package io.outboxee.it.upgrade.app;

import io.outboxee.Delivery;
import io.outboxee.PermanentFailure;
import io.outboxee.RetryLater;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.config.ConfigProvider;

/** Gives consumers the {@link Trouble} that an event asks for. */
@Path("troubles")
@ApplicationScoped
public class Troubles {
  private final boolean troubled =
      ConfigProvider.getConfig().getOptionalValue("shop.troubled", Boolean.class).orElse(false);
  private final CountDownLatch gate = new CountDownLatch(1);
  private final AtomicInteger stopped = new AtomicInteger();

  /** How many calls have begun to wait or to hang. */
  @POST
  @Path("stopped")
  public String stopped() {
    return stopped.toString();
  }

  /** Lets the waiting calls go on. */
  @POST
  @Path("open")
  public void open() {
    gate.countDown();
  }

  void strike(Delivery delivery) throws InterruptedException {
    String trouble = delivery.headers().get(Trouble.HEADER);
    if (troubled && trouble != null) {
      switch (Trouble.valueOf(trouble)) {
        case DIES -> throw new PermanentFailure("No such address: Grüße 😀");
        case FAILS -> throw new IllegalStateException("The downstream is away");
        case POSTPONES -> throw new RetryLater("The quota is used up", Duration.ofDays(1));
        case WAITS -> stopAt(gate);
        case HANGS -> stopAt(new CountDownLatch(1));
      }
    }
  }

  private void stopAt(CountDownLatch latch) throws InterruptedException {
    stopped.incrementAndGet();
    latch.await();
  }
}
