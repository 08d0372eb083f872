package io.outboxee.it.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.relay.Party.Packaging;
import io.outboxee.it.relay.app.Letterbox;
import io.outboxee.it.relay.app.SloppyEvent;
import io.outboxee.it.relay.app.SloppyTarget;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.contract.Sidecar;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two applications with separate databases exchange requests and replies. Only settings differ. */
class ExchangeIT {

  private static final String SECRET = "whsec_" + "c2VjcmV0".repeat(4);
  private static final int CUSTOMERS = 7;

  private static Town town;

  private Party client;
  private Party provider;

  @BeforeAll
  static void startServers() {
    town = new Town();
  }

  @AfterAll
  static void stopServers() {
    town.close();
  }

  @AfterEach
  void undeploy() {
    client.close();
    provider.close();
  }

  @Test
  void overKafka() throws Exception {
    try (Kafka kafka = Kafka.forTests()) {
      parties(town.liberty, town.wildFly);
      useKafka(kafka);
      deploy(Packaging.EAR_WITH_JARS_IN_LIB);
      exchange();
      undeploy();
      client.server.dumpThreads();
      assertThat(client.server.log()).doesNotContain("\"kafka-", "\"outbox-");
      assertThat(List.of(client.server.log(), provider.server.log()))
          .as("an empty value reaches the client")
          .allMatch(log -> log.contains("host names are not checked"));
    }
  }

  @Test
  void overWebhooks() throws Exception {
    parties(town.liberty, town.wildFly);
    useWebhooks();
    deploy(Packaging.EAR);
    exchange();

    for (Party party : List.of(client, provider)) {
      var denied = party.post("outbox/inbound/in");
      assertThat(denied.statusCode()).isEqualTo(401);
      assertThat(denied.headers().firstValue("Content-Type")).contains("application/problem+json");
      assertThat(denied.body()).contains("\"status\":401", "\"detail\":\"There is no such route");
      assertThat(party.post("dapr/subscribe").statusCode()).isIn(404, 405);
      assertThat(party.server.log()).doesNotContain(SECRET.substring(6));
    }
  }

  @Test
  void overDaprAndFromSendersOfOtherMakes() throws Exception {
    parties(town.liberty, town.wildFly);
    try (var requests = new Sidecar();
        var replies = new Sidecar()) {
      useDapr(client, requests);
      useDapr(provider, replies);
      List<Strangers> strangers = List.of(new Strangers(client), new Strangers(provider));
      List.of(client, provider).forEach(ExchangeIT::relayVisitsSloppily);
      deploy(Packaging.WAR);
      ask(20);
      awaitBalance(
          () -> {
            requests.push(provider.uri(""));
            replies.push(client.uri(""));
          });
      for (Strangers each : strangers) {
        each.sendEachForm();
        each.haveKeptMessagesErased();
      }
      assertAll(() -> awaitSloppyRelay(client), () -> awaitSloppyRelay(provider));
    }
  }

  @ParameterizedTest
  @EnumSource
  void overTheServersOwnMessaging(ServerKind kind) throws Exception {
    parties(town.server(kind), town.server(kind));
    for (Party party : List.of(client, provider)) {
      party.both(Map.of("type", "jms")).moreClasses.add(SloppyEvent.class);
      if (kind == ServerKind.WILDFLY) {
        party.relay(Map.of("jms.connection-factory", "java:/JmsXA"));
        party.inbound(Map.of("jms.connection-factory", "java:/ConnectionFactory"));
      }
    }
    deploy(Packaging.WAR);
    assertThat(client.post("sloppy").statusCode()).isEqualTo(200);
    exchange();

    Io.await("the sloppy event to be kept")
        .atMost(Duration.ofMinutes(1))
        .until(
            () ->
                provider.count(
                        "outbox_parked where error like '%left a transaction open%' and dead = 1")
                    == 1);
  }

  @ParameterizedTest
  @EnumSource
  void aMessageDrivenBeanPublishesInTheTransactionOfItsMessage(ServerKind kind) throws Exception {
    parties(town.server(kind), town.server(kind));
    useWebhooks();
    client.moreClasses.add(Letterbox.class);
    deploy(Packaging.WAR);
    for (int i = 0; i < CUSTOMERS; i++) {
      assertThat(client.post("write?c" + i).statusCode()).isEqualTo(200);
    }

    Io.await("the letters").until(() -> client.ledger("asked").size() > CUSTOMERS);
    awaitBalance(() -> {});
  }

  @ParameterizedTest
  @EnumSource
  void aSchemaIsRegisteredAtStartAndApplies(ServerKind kind) throws Exception {
    parties(town.server(kind), town.server(kind));
    client.settings.keySet().removeIf(key -> key.matches("outbox.(relay|inbound).*"));
    client.settings.put("outbox.schema.missing", "register");
    client.jars.addAll(List.of(Libraries.schema()));
    client.deploy(Packaging.EAR_WITH_JARS_IN_LIB);

    assertThat(client.post("ask?long-name").statusCode()).isEqualTo(200);
    assertThat(client.post("shorten-names").body()).isEqualTo("2");
    assertThat(client.post("ask?long-name").body()).contains("/customer: must be at most 5");
    assertThat(client.ledger("asked").get("long-name")).hasSize(1);

    String bundled =
        """
        {"properties": {"customer": {"$ref": "urn:names#plain"}},
         "$defs": {"names": {"$id": "urn:names", "$anchor": "plain", "pattern": "^(a|b)*$"}}}
        """;
    assertThat(client.post("add-schema?request", Map.of(), bundled).body())
        .contains("Is it desk.asked on the topic requests?");
    assertThat(client.post("add-schema?requests", Map.of(), bundled).body()).isEqualTo("1");
    assertThat(client.post("ask?abba").statusCode()).isEqualTo(200);
    assertThat(client.post("ask?abc").body()).contains("/customer: does not match");
  }

  @ParameterizedTest
  @EnumSource
  void aMissingClientOrAMisplacedJarFailsTheDeployment(ServerKind kind) {
    parties(town.server(kind), town.server(kind));
    useWebhooks();
    client.relay(
        Map.of(
            "type",
            "kafka",
            "destination",
            "t",
            "kafka.bootstrap.servers",
            "127.0.0.1:" + Io.freePort()));

    assertThatThrownBy(() -> client.deploy(Packaging.EAR_WITH_JARS_IN_LIB))
        .hasMessageContainingAll("Add org.apache.kafka:kafka-clients", "Move it to WEB-INF/lib");
  }

  @Test
  @Tag("slow")
  void overKafkaWhileEachIsKilledInTurn() throws Exception {
    try (Kafka kafka = Kafka.forTests()) {
      parties(town.liberty, town.wildFly);
      useKafka(kafka);
      exchangeWhileKilling(List.of(new Victim(kafka::kill, kafka::restart)));
      undeploy();
    }
  }

  @Test
  @Tag("slow")
  void overWebhooksWhileEachIsKilledInTurn() throws Exception {
    parties(town.liberty, town.wildFly);
    useWebhooks();
    exchangeWhileKilling(List.of());
  }

  private record Victim(Runnable kill, Runnable restart) {}

  private void exchangeWhileKilling(List<Victim> brokers) throws Exception {
    deploy(Packaging.WAR);
    List<Victim> victims = new ArrayList<>(brokers);
    Stream.of(provider.server, client.server)
        .forEach(server -> victims.add(new Victim(server::kill, server::start)));
    var done = new AtomicBoolean();
    CompletableFuture<Void> load =
        CompletableFuture.runAsync(() -> askUntil(done), task -> new Thread(task).start());
    try {
      for (Victim victim : victims) {
        awaitMoreReplies();
        victim.kill().run();
        victim.restart().run();
      }
      awaitMoreReplies();
    } finally {
      done.set(true);
    }
    load.join();
    awaitBalance(() -> {});
  }

  /** A request that fails may or may not have committed. The client's ledger knows. */
  private void askUntil(AtomicBoolean done) {
    for (int i = 0; !done.get(); i++) {
      String path = "ask?c" + i % CUSTOMERS;
      Io.await("the client")
          .ignoreExceptions()
          .until(() -> done.get() || client.post(path).statusCode() == 200);
    }
  }

  /** Until a request that is still to be made has its reply, so that both ways are in use. */
  private void awaitMoreReplies() throws SQLException {
    long wanted = count(client.ledger("asked")) + 100;
    Io.await(wanted + " replies").until(() -> count(client.ledger("answered")) >= wanted);
  }

  private void parties(Server ofClient, Server ofProvider) {
    client = new Party("client", ofClient, town.postgres);
    provider = new Party("provider", ofProvider, town.postgres);
  }

  private void useKafka(Kafka kafka) {
    Stream.of("requests", "replies").forEach(topic -> kafka.createTopic(topic, 3, Map.of()));
    for (Party party : List.of(client, provider)) {
      party.jars.addAll(List.of(Libraries.kafka()));
      party.both(Map.of("type", "kafka", "kafka.bootstrap.servers", kafka.address()));
      party.relay(Map.of("timeout", "3s", "kafka.ssl.endpoint.identification.algorithm", ""));
      party.inbound(
          Map.of(
              "kafka.group.id",
              party.name,
              "kafka.session.timeout.ms",
              "6000",
              "kafka.heartbeat.interval.ms",
              "1000"));
    }
  }

  private void useWebhooks() {
    client.relay(Map.of("destination", provider.uri("outbox/inbound/in").toString()));
    provider.relay(Map.of("destination", client.uri("outbox/inbound/in").toString()));
    Stream.of(client, provider)
        .forEach(party -> party.both(Map.of("type", "webhook", "secret", SECRET)));
    client.inbound(Map.of("types", "desk.answered"));
    provider.inbound(Map.of("types", "desk.asked"));
  }

  private static void relayVisitsSloppily(Party party) {
    party.moreClasses.add(SloppyTarget.class);
    party.settings.put("outbox.source", "/" + party.name);
    Map.of("type", "sloppy", "topics", "visits", "forward", "true")
        .forEach((key, value) -> party.settings.put("outbox.relay.sloppy." + key, value));
  }

  /** What the open transaction held was rolled back, and so must be sent again. */
  private static void awaitSloppyRelay(Party party) throws SQLException {
    Map<String, List<Long>> visited = party.ledger("visited");
    Io.await("the relayed visits")
        .until(() -> party.ledger("relayed").getOrDefault("ann", List.of()).contains(10L));
    assertThat(party.ledger("relayed").get("ann")).isEqualTo(visited.get("ann"));
    assertThat(party.server.log()).contains("relay.sloppy failed", "left a transaction open");
  }

  private static void useDapr(Party party, Sidecar publishesTo) {
    party
        .both(Map.of("type", "dapr", "dapr.pubsub", Sidecar.PUBSUB))
        .relay(Map.of("dapr.endpoint", publishesTo.api.url()));
    party.settings.put("DAPR_API_TOKEN", Sidecar.API_TOKEN);
    party.settings.put("APP_API_TOKEN", Sidecar.APP_TOKEN);
  }

  /** One thread at a time may steer a server. */
  private void deploy(Packaging packaging) {
    Stream<Party> parties = Stream.of(provider, client);
    (client.server.equals(provider.server) ? parties : parties.parallel())
        .forEach(party -> party.deploy(packaging));
  }

  private void exchange() throws Exception {
    ask(20);
    awaitBalance(() -> {});
  }

  private void ask(int requests) throws Exception {
    for (int i = 0; i < requests; i++) {
      assertThat(client.post("ask?c" + i % CUSTOMERS).statusCode()).isEqualTo(200);
    }
  }

  /** Each request was served once and answered once, in the order of its customer. */
  private void awaitBalance(Runnable step) throws SQLException {
    Map<String, List<Long>> asked = client.ledger("asked");
    Service.await(step, () -> count(client.ledger("answered")) >= count(asked));

    assertThat(asked).containsKey("early").hasSize(CUSTOMERS + 1);
    assertThat(provider.ledger("served")).isEqualTo(asked);
    assertThat(client.ledger("answered")).isEqualTo(asked);
  }

  private static long count(Map<String, List<Long>> ledger) {
    return ledger.values().stream().mapToLong(List::size).sum();
  }
}
