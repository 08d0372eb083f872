package io.outboxee.it.streams.app;

import io.outboxee.Durable;
import io.outboxee.EventSearch;
import io.outboxee.OutboxAdmin;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.Streams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

@Path("/")
@ApplicationScoped
@Produces(MediaType.TEXT_PLAIN)
public class Streaming {
  @Inject Streams streams;
  @Inject OutboxAdmin admin;

  /** A user's ticks with even numbers. */
  @GET
  @Path("even")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  public Response even(@QueryParam("topic") List<String> topics, @QueryParam("user") String user) {
    return streams.open(
        StreamRequest.of(topics)
            .header("user", user)
            .filter(event -> event.as(Tick.class).n() % 2 == 0));
  }

  @GET
  @Path("all")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  public Response all(@QueryParam("topic") String topic) {
    return streams.open(StreamRequest.of(topic));
  }

  @POST
  @Path("erase")
  public void erase(@QueryParam("key") String key) {
    admin.erase(EventSearch.all().key(key));
  }

  @GET
  @Path("position")
  public String position(@QueryParam("consumer") String consumer) {
    try {
      return consumer == null ? streams.position() : streams.position(consumer);
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  /** The position once all that has committed is in the log. */
  @GET
  @Path("settled")
  public String settled() {
    if (!admin.awaitIdle(Duration.ofMinutes(1))) {
      throw new IllegalStateException("Events are still on their way");
    }
    return streams.position();
  }

  /** The first tick after a position, as a listener in the process gets it. */
  @GET
  @Path("next")
  public int next(@QueryParam("topic") String topic, @QueryParam("after") String after)
      throws Exception {
    var next = new CompletableFuture<Tick>();
    try (var subscribed =
        streams.subscribe(
            StreamRequest.of(topic).after(after), event -> next.complete(event.as(Tick.class)))) {
      return next.get(1, TimeUnit.MINUTES).n();
    }
  }

  @GET
  @Path("subscribers")
  public int subscribers(@QueryParam("topic") String topic) {
    return streams.subscribers(topic);
  }

  @Durable(value = "projection", topics = "projected")
  void project(@Observes Tick tick) {}
}
