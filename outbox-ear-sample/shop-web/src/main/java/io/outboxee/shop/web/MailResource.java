package io.outboxee.shop.web;

import io.outboxee.shop.MailServer;
import io.outboxee.shop.Progress;
import io.outboxee.sse.Notice;
import io.outboxee.sse.Streams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/**
 * The mail server's switch and its progress. Pages hear of both in notices, which are not stored.
 */
@Path("mail")
@ApplicationScoped
public class MailResource {

  static final String TOPIC = "mail";

  @Inject MailServer mail;
  @Inject Streams streams;

  /** Whether the mail server is up. */
  public record State(boolean up) {}

  void report(@Observes Progress progress) {
    streams.send(Notice.of(TOPIC, progress).name("shop.progress"));
  }

  @GET
  @Produces(MediaType.APPLICATION_JSON)
  public State state() {
    return new State(mail.isUp());
  }

  @PUT
  public void switchOn() {
    turn(true);
  }

  @DELETE
  public void switchOff() {
    turn(false);
  }

  private void turn(boolean up) {
    mail.setUp(up);
    streams.send(Notice.of(TOPIC, state()).name("shop.mail-switched"));
  }
}
