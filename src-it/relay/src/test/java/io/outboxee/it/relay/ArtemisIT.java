package io.outboxee.it.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cloudevents.CloudEvent;
import io.outboxee.Envelope;
import io.outboxee.it.harness.Io;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.contract.TransportContract;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.StreamMessage;
import java.io.File;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A persistent broker in this JVM, reached over TCP. It gives a message up after two deliveries.
 */
class ArtemisIT extends TransportContract {

  private static final String URL = "tcp://127.0.0.1:" + Io.freePort();

  private static ActiveMQServer broker;
  private static volatile Io.Work beforeSend = () -> {};

  private final String prefix = UUID.randomUUID() + ".";
  private final String queue = prefix + "orders";

  @BeforeAll
  static void startBroker(@TempDir File data) throws Exception {
    var configuration = new ConfigurationImpl();
    configuration.setBrokerInstance(data);
    configuration
        .setSecurityEnabled(false)
        .setJMXManagementEnabled(false)
        .setMaxDiskUsage(-1)
        .setJournalType(JournalType.NIO)
        .setJournalFileSize(1 << 20)
        .addAcceptorConfiguration("tcp", URL)
        .addAddressSetting(
            "#",
            new AddressSettings()
                .setAutoCreateAddresses(false)
                .setAutoCreateQueues(false)
                .setMaxDeliveryAttempts(2))
        .registerBrokerPlugin(new Interference());
    broker = ActiveMQServers.newActiveMQServer(configuration);
    broker.start();
    System.setProperty(
        "java.naming.factory.initial", ActiveMQInitialContextFactory.class.getName());
  }

  @BeforeEach
  void bindFactory() {
    System.setProperty("java.naming.provider.url", URL);
  }

  @AfterAll
  static void stopBroker() throws Exception {
    System.clearProperty("java.naming.factory.initial");
    System.clearProperty("java.naming.provider.url");
    broker.stop();
  }

  @Test
  void aMessageIsPersistentAndGroupedByItsKey() throws Exception {
    createRoute();
    Service shop = sender();
    shop.publish(Envelope.of(OrderPlaced.of("ann", 1)).header("traceparent", TRACE));
    shop.sendAll();

    Message message = browse(queue).get(0);
    assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
    assertThat(message.getStringProperty("JMSXGroupID")).isEqualTo("ann");
    assertThat(message.getStringProperty("traceparent")).isEqualTo(TRACE);
  }

  @Test
  void eachSubscriptionToATopicGetsEveryEvent() throws Exception {
    var address = SimpleString.of(queue);
    broker.addAddressInfo(new AddressInfo(address, RoutingType.MULTICAST));
    Service billing = receiver("jms.topic", "true", "jms.subscription", "billing");
    Service shipping = receiver("jms.topic", "true", "jms.subscription", "shipping");
    Io.await("two subscriptions")
        .until(() -> broker.bindingQuery(address).getQueueNames().size() == 2);
    Service shop = sender("jms.topic", "true");
    shop.publish(OrderPlaced.of("ann", 1));
    shop.sendAll();
    awaitReceived(billing, 1);
    awaitReceived(shipping, 1);

    assertThat(List.of(billing.received, shipping.received))
        .containsOnly(List.of(OrderPlaced.of("ann", 1)));
  }

  @Test
  void aMapOrAStreamIsKeptWithItsValues() throws Exception {
    createRoute();
    Service billing = receiver();
    try (var factory = new ActiveMQConnectionFactory(URL);
        JMSContext context = factory.createContext()) {
      StreamMessage stream = context.createStreamMessage();
      stream.writeString("bob");
      stream.writeBytes(new byte[] {1});
      stream.writeObject(null);
      stream.writeDouble(Double.NaN);
      context
          .createProducer()
          .send(context.createQueue(queue), Map.<String, Object>of("customer", "ann"))
          .send(context.createQueue(queue), stream);
    }

    Service.await(billing.outbox::deliver, () -> billing.kept().size() == 2);

    assertThat(billing.kept())
        .map(kept -> billing.outbox.admin().event(kept.position()).orElseThrow().json())
        .satisfiesExactly(
            json -> assertThat(json).contains("customer", "ann"),
            json -> assertThat(json).contains("bob", "AQ==", "NaN"));
  }

  @Test
  void anOutageOfTheDatabaseOrTheBrokerLosesNoMessage() throws Exception {
    createRoute();
    Service billing = receiver();
    billing.databaseIsDown = true;
    inject(OrderPlaced.cloudEvent("1", 1).getBytes(UTF_8));
    Io.await("more failures than the broker allows").until(() -> billing.failedStores.get() > 2);
    billing.databaseIsDown = false;
    awaitReceived(billing, 1);

    broker.stop();
    broker.start();
    inject(OrderPlaced.cloudEvent("2", 2).getBytes(UTF_8));
    awaitReceived(billing, 2);

    assertThat(billing.received).extracting(OrderPlaced::number).containsExactly(1, 2);
  }

  @Test
  void aMissingConnectionFactoryFailsTheDeployment() {
    assertThatThrownBy(() -> sender("jms.connection-factory", "jms/none"))
        .hasMessageContainingAll("jms/none", "outbox.relay.out.jms.connection-factory");
  }

  @Override
  protected Map<String, String> relay() {
    return Map.of("type", "jms", "prefix", prefix, "jms.connection-factory", "ConnectionFactory");
  }

  @Override
  protected Map<String, String> inbound() {
    return relay();
  }

  @Override
  protected void createRoute() throws Exception {
    broker.createQueue(
        QueueConfiguration.of(queue)
            .setRoutingType(RoutingType.ANYCAST)
            .setAutoCreateAddress(true));
  }

  @Override
  protected AutoCloseable inflict(Fault fault) throws Exception {
    if (fault == Fault.NO_ROUTE) {
      return this::createRoute;
    }
    createRoute();
    if (fault == Fault.DOWN) {
      broker.stop();
      return broker::start;
    }
    System.setProperty("java.naming.provider.url", URL + "?callTimeout=600");
    var repaired = new CountDownLatch(1);
    beforeSend =
        fault == Fault.SLOW
            ? repaired::await
            : () -> {
              throw new IllegalStateException("Rejected");
            };
    return () -> {
      beforeSend = () -> {};
      repaired.countDown();
    };
  }

  @Override
  protected List<CloudEvent> taken() throws Exception {
    return browse(queue).stream()
        .map(message -> parse(Io.get(() -> message.getBody(String.class)).getBytes(UTF_8)))
        .toList();
  }

  @Override
  protected long countTaken() {
    return broker.locateQueue(queue).getMessagesAdded();
  }

  @Override
  protected void inject(byte[] message) {
    try (var factory = new ActiveMQConnectionFactory(URL);
        JMSContext context = factory.createContext()) {
      context.createProducer().send(context.createQueue(queue), message);
    }
  }

  private static List<Message> browse(String name) throws JMSException {
    try (var factory = new ActiveMQConnectionFactory(URL);
        JMSContext context = factory.createContext()) {
      Enumeration<?> messages = context.createBrowser(context.createQueue(name)).getEnumeration();
      return Collections.list(messages).stream().map(Message.class::cast).toList();
    }
  }

  private static final class Interference implements ActiveMQServerMessagePlugin {
    @Override
    public void beforeSend(
        ServerSession session,
        Transaction transaction,
        org.apache.activemq.artemis.api.core.Message message,
        boolean direct,
        boolean noAutoCreateQueue)
        throws ActiveMQException {
      try {
        beforeSend.run();
      } catch (Exception e) {
        // The broker would only log any other kind.
        throw new ActiveMQException(e.getMessage());
      }
    }
  }
}
