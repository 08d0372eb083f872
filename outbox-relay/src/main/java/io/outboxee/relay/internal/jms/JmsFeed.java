package io.outboxee.relay.internal.jms;

import io.outboxee.relay.Options;
import io.outboxee.relay.internal.inbound.Feed;
import io.outboxee.relay.internal.inbound.Incoming;
import io.outboxee.relay.internal.inbound.Topics;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Receives from one queue, or one shared durable subscription, in local transactions. */
public final class JmsFeed implements Feed {

  private static final int MAX_MESSAGES = 100;

  private final Connection connection;
  private final Session session;
  private final MessageConsumer consumer;
  private final Source source;
  private final int limit;

  private JmsFeed(Connection connection, Source source, int limit) throws JMSException {
    this.connection = connection;
    this.source = source;
    this.limit = limit;
    session = connection.createSession(true, Session.SESSION_TRANSACTED);
    if (!session.getTransacted()) {
      throw new IllegalStateException(
          "The connection factory allows no local transactions, so a message would be acknowledged"
              + " before it is stored. Allow them, or set jms.connection-factory to another.");
    }
    Destination from = source.broker().destination(session, source.destination());
    consumer =
        from instanceof Topic topic && source.broker().hasTopics()
            ? session.createSharedDurableConsumer(topic, source.subscription())
            : session.createConsumer(from);
    connection.start();
  }

  /** Checks the settings. Each destination has a feed of its own. */
  public static List<Feed.Source> sources(Options options) {
    Broker broker = new Broker(options);
    String subscription =
        broker.hasTopics()
            ? options.required(
                "jms.subscription", "Give it a name that only this application uses.")
            : "";
    List<Feed.Source> sources = new ArrayList<>();
    Topics.byDestination(options)
        .forEach(
            (destination, topic) ->
                sources.add(
                    new Source(broker, destination, topic, subscription + "_" + destination)));
    return sources;
  }

  @Override
  public List<Incoming> poll() throws JMSException {
    List<Incoming> messages = new ArrayList<>();
    long bytes = 0;
    for (Message next = consumer.receive(WAIT.toMillis()); next != null; ) {
      byte[] body = Bodies.read(next, limit);
      String origin = "message " + next.getJMSMessageID() + " of " + source.destination();
      messages.add(new Incoming(origin, source.topic(), Map.of(), body));
      bytes += body.length;
      next = messages.size() < MAX_MESSAGES && bytes < limit ? consumer.receiveNoWait() : null;
    }
    return messages;
  }

  @Override
  public void acknowledge() throws JMSException {
    session.commit();
  }

  @Override
  public void close() throws JMSException {
    connection.close();
  }

  private record Source(Broker broker, String destination, String topic, String subscription)
      implements Feed.Source {

    @Override
    public void start() {
      broker.start();
    }

    @Override
    public Feed open(int limit) throws JMSException {
      Connection connection = broker.connect();
      try {
        return new JmsFeed(connection, this, limit);
      } catch (JMSException | RuntimeException e) {
        try (connection) {
          throw e;
        }
      }
    }
  }
}
