package io.outboxee.it.telemetry.app;

import io.outboxee.sse.Notice;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.Streams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.concurrent.CompletableFuture;

@Path("notices")
@ApplicationScoped
public class Notices {

  @Inject Streams streams;

  /** A stream of whatever topics the client names. */
  @GET
  public Response open(@QueryParam("topic") List<String> topics) {
    return streams.open(StreamRequest.of(topics));
  }

  /** Sends more than a stuck listener's buffer holds, and returns how many were dropped. */
  @POST
  public String flood() {
    var sent = new CompletableFuture<Boolean>();
    try (var stuck = streams.subscribe(StreamRequest.of("flood"), event -> sent.join())) {
      for (int i = 0; i < 20; i++) {
        streams.send(Notice.text("flood", "x".repeat(200_000)));
      }
    } finally {
      sent.complete(true);
    }
    return Long.toString(streams.dropped());
  }
}
