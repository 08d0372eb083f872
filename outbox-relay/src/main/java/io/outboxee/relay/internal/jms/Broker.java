package io.outboxee.relay.internal.jms;

import static java.util.Objects.requireNonNull;

import io.outboxee.cdi.support.Jndi;
import io.outboxee.relay.Options;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import org.jspecify.annotations.Nullable;

/** The container's connection factory, and whether destinations are queues or topics. */
final class Broker {

  private final Options options;
  private final String factoryName;
  private final boolean topics;
  private volatile @Nullable ConnectionFactory factory;

  Broker(Options options) {
    this.options = options;
    this.factoryName =
        options.text("jms.connection-factory").orElse("java:comp/DefaultJMSConnectionFactory");
    this.topics = options.flag("jms.topic");
  }

  /** Finds the factory, without connecting. */
  void start() {
    factory =
        Jndi.lookUp(
            ConnectionFactory.class,
            "Define it, or set "
                + options.prefix()
                + "jms.connection-factory to the JNDI name of one.",
            factoryName);
  }

  boolean hasTopics() {
    return topics;
  }

  Connection connect() throws JMSException {
    return requireNonNull(factory).createConnection();
  }

  Destination destination(Session session, String name) throws JMSException {
    return topics ? session.createTopic(name) : session.createQueue(name);
  }
}
