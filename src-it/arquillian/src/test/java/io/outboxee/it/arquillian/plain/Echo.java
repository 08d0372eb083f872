package io.outboxee.it.arquillian.plain;

import io.outboxee.Durable;
import io.outboxee.Outbox;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.transaction.Transactional;

/** The smallest application: no EJB and no beans.xml. It logs the event that it starts with. */
@ApplicationScoped
public class Echo {

  public record Call(String text) {}

  @Transactional
  public void call(@Observes Startup startup, Outbox outbox) {
    outbox.publish(new Call("hello"));
  }

  @Durable("echo")
  void echo(@Observes Call call) {
    System.getLogger(Echo.class.getName()).log(System.Logger.Level.INFO, "Echo: " + call.text());
  }
}
