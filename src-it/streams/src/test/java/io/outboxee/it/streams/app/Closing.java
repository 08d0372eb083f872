package io.outboxee.it.streams.app;

import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.Streams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An application that ends streams itself. */
@Path("closing")
@ApplicationScoped
@Produces(MediaType.TEXT_PLAIN)
public class Closing {
  @Inject Streams streams;
  @Inject Subscriptions subscriptions;
  @Inject UserTransaction transaction;

  private final List<String> consumed = new CopyOnWriteArrayList<>();

  /** A stream for a login of the application's own. */
  @GET
  @Produces(MediaType.SERVER_SENT_EVENTS)
  public Response open(@QueryParam("user") String user, @QueryParam("until") String until) {
    return streams.open(StreamRequest.of("ledger").user(user).until(Instant.parse(until)));
  }

  @POST
  public void close(@QueryParam("user") String user, @QueryParam("then") String then)
      throws Exception {
    if (then != null) {
      transaction.begin();
    }
    streams.close(user);
    if ("commit".equals(then)) {
      transaction.commit();
    } else if (then != null) {
      transaction.rollback();
    }
  }

  @POST
  @Path("consumer")
  public void consumeEverything() {
    subscriptions.subscribe(
        Subscription.json("everything").local(), (json, delivery) -> consumed.add(json));
  }

  @GET
  @Path("consumer")
  public String consumed() {
    subscriptions.unsubscribe("everything");
    return String.join("\n", consumed);
  }
}
