package io.outboxee.it.relay.app;

import io.outboxee.Durable;
import io.outboxee.Outbox;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.sql.SQLException;

/** Answers. It knows no broker. */
@ApplicationScoped
public class Provider {

  @Inject Outbox outbox;
  @Inject Ledger ledger;

  @Durable("serve")
  @Transactional
  void serve(@Observes Asked request) throws SQLException {
    ledger.write("served", request.customer(), request.number());
    outbox.publish(new Answered(request.customer(), request.number()));
  }
}
