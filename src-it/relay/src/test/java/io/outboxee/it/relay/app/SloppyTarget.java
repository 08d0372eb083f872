package io.outboxee.it.relay.app;

import io.outboxee.relay.Message;
import io.outboxee.relay.Options;
import io.outboxee.relay.Target;
import io.outboxee.relay.TargetType;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.Json;
import jakarta.transaction.UserTransaction;
import java.io.StringReader;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Sends to the ledger in transactions of its own, and forgets to commit the first. */
@ApplicationScoped
public class SloppyTarget implements TargetType {

  private final AtomicBoolean remembers = new AtomicBoolean();

  @Inject UserTransaction transaction;
  @Inject Ledger ledger;

  @Override
  public String name() {
    return "sloppy";
  }

  @Override
  public Target create(Options options) {
    return this::send;
  }

  private void send(List<Message> messages) throws Exception {
    transaction.begin();
    for (Message message : messages) {
      var data = Json.createReader(new StringReader(message.data())).readObject();
      ledger.write("relayed", data.getString("customer", "nobody"), data.getInt("number", 0));
    }
    if (remembers.getAndSet(true)) {
      transaction.commit();
    }
  }
}
