package io.outboxee.it.streams.app;

import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.sse.Notice;
import io.outboxee.sse.Streams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;

@Path("publish")
@ApplicationScoped
public class Publishing {
  @Inject Outbox outbox;
  @Inject Streams streams;

  /** Publishes the ticks from first to last in one transaction. */
  @POST
  @Transactional
  public void ticks(
      @QueryParam("topic") String topic,
      @QueryParam("first") int first,
      @QueryParam("last") int last,
      @QueryParam("at") long at,
      @QueryParam("user") @DefaultValue("nobody") String user,
      @QueryParam("key") String key,
      String text) {
    for (int n = first; n <= last; n++) {
      Envelope tick = Envelope.of(new Tick(at, n, text)).topic(topic).header("user", user);
      outbox.publish(key == null ? tick : tick.key(key));
    }
  }

  /** Sends the text, or a tick if there is none. */
  @POST
  @Path("notice")
  public Response notice(
      @QueryParam("topic") String topic,
      @QueryParam("name") String name,
      @QueryParam("id") String id,
      String text) {
    Notice notice =
        text.isEmpty()
            ? Notice.of(topic, new Tick(0, 7, "typed"))
            : Notice.text(topic, text).name(name).id(id);
    try {
      return Response.ok(Integer.toString(streams.send(notice))).build();
    } catch (IllegalArgumentException e) {
      return Response.status(400).entity(e.getMessage()).build();
    }
  }
}
