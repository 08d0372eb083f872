package io.outboxee.it.telemetry.load;

import io.outboxee.Durable;
import io.outboxee.EventKey;
import io.outboxee.Outbox;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Transactions and a consumer that do nothing else, so that metrics weigh as much as they can. */
@Path("load")
@ApplicationScoped
public class Load {

  public record Sale(@EventKey String key, String text) {}

  private static final String TEXT = "x".repeat(170);

  @Inject Outbox outbox;
  @Inject UserTransaction transaction;

  private final Semaphore delivered = new Semaphore(0);

  @POST
  public void publish(@QueryParam("transactions") int transactions, @QueryParam("each") int events)
      throws Exception {
    for (int i = 0; i < transactions; i++) {
      transaction.begin();
      for (int j = 0; j < events; j++) {
        outbox.publish(new Sale("" + ThreadLocalRandom.current().nextInt(10_000), TEXT));
      }
      transaction.commit();
    }
  }

  @POST
  @Path("await")
  public void await(@QueryParam("events") int events) throws InterruptedException {
    if (!delivered.tryAcquire(events, 1, TimeUnit.MINUTES) || delivered.availablePermits() > 0) {
      throw new IllegalStateException(delivered + " is not what was published");
    }
  }

  @Durable("count")
  void count(@Observes Sale sale) {
    delivered.release();
  }
}
