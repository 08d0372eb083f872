package io.outboxee.it.relay;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerKind;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;

/** One Liberty and one WildFly, each with its own messaging, and a database for each party. */
final class Town implements AutoCloseable {

  private static final String LIBERTY_MESSAGING =
      """
      <featureManager>
        <feature>messagingClient-3.0</feature>
        <feature>messagingServer-3.0</feature>
        <feature>messaging-3.1</feature>
        <feature>mdb-4.0</feature>
      </featureManager>
      <wasJmsEndpoint enabled="false"/>
      <messagingEngine><queue id="requests"/><queue id="replies"/><queue id="letters"/></messagingEngine>
      <jmsQueue id="letters" jndiName="jms/letters"><properties.wasJms queueName="letters"/></jmsQueue>
      <jmsActivationSpec id="client/Letterbox"><properties.wasJms destinationRef="letters"/></jmsActivationSpec>
      """;
  private static final String WILDFLY_MESSAGING =
      """
      <subsystem xmlns="urn:jboss:domain:messaging-activemq:17.0">
        <server name="default">
          <security enabled="false"/>
          <journal type="NIO" file-size="1048576"/>
          <in-vm-connector name="in-vm" server-id="0"/>
          <in-vm-acceptor name="in-vm" server-id="0"/>
          <jms-queue name="requests" entries="java:/jms/requests"/>
          <jms-queue name="replies" entries="java:/jms/replies"/>
          <jms-queue name="letters" entries="java:/jms/letters"/>
          <connection-factory name="plain" entries="java:/ConnectionFactory" connectors="in-vm"/>
          <pooled-connection-factory name="activemq-ra" entries="java:/JmsXA" connectors="in-vm" transaction="xa"/>
        </server>
      </subsystem>
      """;
  private static final String WILDFLY_MESSAGE_BEANS =
      "<mdb><resource-adapter-ref resource-adapter-name='activemq-ra.rar'/></mdb>";

  final Postgres postgres = Postgres.start();
  final Server liberty;
  final Server wildFly;

  Town() {
    String client = postgres.createDatabase("client");
    String provider = postgres.createDatabase("provider");
    Function<ServerKind, Server> build =
        kind ->
            kind.server()
                .database(postgres.url("postgres"))
                .dataSource("jdbc/client", client, true)
                .dataSource("jdbc/provider", provider, true)
                .libertyXml(LIBERTY_MESSAGING)
                .build();
    liberty = build.apply(ServerKind.LIBERTY);
    wildFly = build.apply(ServerKind.WILDFLY);
    Path xml = wildFly.base().resolve("configuration/standalone.xml");
    Io.write(
        xml,
        Io.read(xml)
            .replace(
                "</extensions>",
                "<extension module='org.wildfly.extension.messaging-activemq'/></extensions>")
            .replace(
                "<default-bindings ", "<default-bindings jms-connection-factory='java:/JmsXA' ")
            .replace("</session-bean>", "</session-bean>" + WILDFLY_MESSAGE_BEANS)
            .replace("</profile>", WILDFLY_MESSAGING + "</profile>"));
    Stream.of(liberty, wildFly).parallel().forEach(Server::start);
  }

  Server server(ServerKind kind) {
    return kind == ServerKind.LIBERTY ? liberty : wildFly;
  }

  @Override
  public void close() {
    try (postgres;
        liberty) {
      wildFly.close();
    }
  }
}
