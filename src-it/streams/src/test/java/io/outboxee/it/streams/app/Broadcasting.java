package io.outboxee.it.streams.app;

import io.outboxee.sse.Streams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseBroadcaster;
import jakarta.ws.rs.sse.SseEventSink;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Code written for plain JAX-RS. The topic {@code stock} has the server's own broadcaster. */
@Path("broadcast/{topic}")
@ApplicationScoped
public class Broadcasting {
  @Inject Streams streams;

  private final Map<String, SseBroadcaster> broadcasters = new ConcurrentHashMap<>();

  @GET
  @Produces(MediaType.SERVER_SENT_EVENTS)
  public void register(
      @PathParam("topic") String topic, @Context Sse sse, @Context SseEventSink sink) {
    broadcaster(topic, sse).register(sink);
    if (topic.equals("stock")) {
      sink.send(sse.newEventBuilder().id("registered").data("registered").build());
    }
  }

  @POST
  public void broadcast(
      @PathParam("topic") String topic,
      @QueryParam("first") int first,
      @QueryParam("last") int last,
      @Context Sse sse,
      String text) {
    for (int n = first; n <= last; n++) {
      String json = "{\"at\":0,\"n\":" + n + ",\"text\":\"" + text + "\"}";
      broadcaster(topic, sse)
          .broadcast(sse.newEventBuilder().name("tick").id("" + n).data(json).build());
    }
  }

  @DELETE
  public void close(@PathParam("topic") String topic) {
    broadcasters.remove(topic).close();
  }

  private SseBroadcaster broadcaster(String topic, Sse sse) {
    return broadcasters.computeIfAbsent(
        topic, name -> name.equals("stock") ? sse.newBroadcaster() : streams.broadcaster(name));
  }
}
