package io.outboxee.relay.internal.jms;

import io.outboxee.relay.Message;
import io.outboxee.relay.Options;
import io.outboxee.relay.Target;
import io.outboxee.relay.internal.format.CloudEvents;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sends persistent text messages, each of which waits for the broker. It needs no transaction, and
 * leaves keeping connections to the container.
 */
public final class JmsTarget implements Target {

  private final Broker broker;

  /** Checks its settings. */
  public JmsTarget(Options options) {
    broker = new Broker(options);
  }

  @Override
  public void start() {
    broker.start();
  }

  @Override
  public void send(List<Message> messages) throws JMSException {
    try (Connection connection = broker.connect();
        Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE)) {
      Map<String, MessageProducer> producers = new HashMap<>();
      for (Message message : messages) {
        MessageProducer producer = producers.get(message.destination());
        if (producer == null) {
          producer = session.createProducer(broker.destination(session, message.destination()));
          producer.setDeliveryMode(DeliveryMode.PERSISTENT);
          producers.put(message.destination(), producer);
        }
        producer.send(text(session, message));
      }
    }
  }

  private static TextMessage text(Session session, Message message) throws JMSException {
    TextMessage text = session.createTextMessage(message.toJson());
    text.setJMSType(message.attributes().get("type"));
    text.setStringProperty("contentType", CloudEvents.MEDIA_TYPE);
    if (message.key() != null) {
      text.setStringProperty("JMSXGroupID", message.key());
    }
    for (String name : CloudEvents.TRACE) {
      if (message.attributes().containsKey(name)) {
        text.setStringProperty(name, message.attributes().get(name));
      }
    }
    return text;
  }
}
