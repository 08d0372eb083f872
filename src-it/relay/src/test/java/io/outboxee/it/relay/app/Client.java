package io.outboxee.it.relay.app;

import io.outboxee.Durable;
import io.outboxee.Outbox;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.transaction.Transactional;
import java.sql.SQLException;

/** Asks, and takes the replies. It knows no broker. */
@ApplicationScoped
public class Client {

  @Inject Outbox outbox;
  @Inject Ledger ledger;

  @Transactional(rollbackOn = Exception.class)
  public void ask(String customer) throws SQLException {
    outbox.publish(new Asked(customer, ledger.write("asked", customer, 0)));
  }

  /** Before any other observer could have subscribed a relay. */
  @Transactional
  void askFirst(@Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) Startup startup)
      throws SQLException {
    ask("early");
  }

  @Durable("take-replies")
  @Transactional
  void take(@Observes Answered reply) throws SQLException {
    ledger.write("answered", reply.customer(), reply.number());
  }
}
