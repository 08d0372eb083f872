package io.outboxee.it.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.it.console.app.Control;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.Wars;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** A server with a database and an application that has the console. */
record Site(Postgres postgres, Server server) implements AutoCloseable {

  static final String OPERATOR = "olga";
  static final String VIEWER = "viktor";
  static final String STRANGER = "sam";
  static final String PASSWORD = "for-tests";
  static final String CONSOLE = "/app/outbox/admin/";
  static final String NOTE = "confidential";

  /** The server lets in whoever logs in, so that the roles are the library's to check. */
  private static final String LOGIN =
      """
      <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
        <request-character-encoding>UTF-8</request-character-encoding>
        <login-config><auth-method>BASIC</auth-method><realm-name>shop</realm-name></login-config>
        <security-constraint>
          <web-resource-collection>
            <web-resource-name>console</web-resource-name>
            <url-pattern>/outbox/admin/*</url-pattern>
          </web-resource-collection>
          <auth-constraint><role-name>**</role-name></auth-constraint>
        </security-constraint>
        <security-role><role-name>support</role-name></security-role>
        <security-role><role-name>on-call</role-name></security-role>
      </web-app>
      """;

  static Site start(ServerBuilder builder) {
    Postgres postgres = Postgres.start();
    WebArchive war =
        war(
                "app.war",
                Map.of(
                    "outbox.admin.viewer-roles", "support",
                    "outbox.admin.operator-roles", "admins, on-call",
                    "outbox.sse.public-topics", "orders",
                    "outbox.retry.initial-delay", "10ms",
                    "outbox.retry.max-attempts", "2"))
            .addAsLibraries(Wars.jar("outbox-sse-jaxrs"), Wars.jar("outbox-schema"))
            .addAsLibraries(Wars.jarOf(org.slf4j.Logger.class))
            .addPackage(Control.class.getPackage())
            .setWebXML(new StringAsset(LOGIN));
    return new Site(
        postgres,
        builder
            .database(postgres.url("postgres"))
            .user(OPERATOR, PASSWORD, "on-call")
            .user(VIEWER, PASSWORD, "support")
            .user(STRANGER, PASSWORD, "customers")
            .build()
            .deploy(war)
            .start());
  }

  static WebArchive war(String name, Map<String, String> settings) {
    return Wars.withSettings(Wars.war(name), settings).addAsLibraries(Wars.jar("outbox-admin"));
  }

  Client as(String user) {
    return new Client(server.uri(CONSOLE), user);
  }

  /** Runs one of the commands of {@link Control} for a consumer. */
  String control(String command, String consumer) {
    return call(command + "?name=" + consumer);
  }

  void publish(String consumer, String customers, int each, String note) {
    call(
        "publish?name=%s&customers=%s&each=%s&note=%s"
            .formatted(
                consumer,
                URLEncoder.encode(customers, UTF_8),
                each,
                URLEncoder.encode(note, UTF_8)));
  }

  /** Adds a broken consumer, and waits until each customer's first order is dead. */
  void jam(String consumer, String customers, int each, String note) {
    control("subscribe", consumer);
    control("break", consumer);
    publish(consumer, customers, each, note);
    int keys = customers.split(",").length;
    awaitStatus(consumer, keys, keys * (each - 1));
  }

  /** Adds a consumer whose call for the first of these orders lasts until it is released. */
  void stall(String consumer, int orders) {
    control("subscribe", consumer);
    control("stall", consumer);
    publish(consumer, "a", orders, NOTE);
    Io.await(consumer + " to have a running event")
        .until(() -> as(VIEWER).get("consumers/" + consumer).ok().get("running").asInt() == 1);
  }

  void awaitStatus(String consumer, int dead, int held) {
    Io.await(consumer + " to have " + dead + " dead and " + held + " held")
        .until(
            () -> {
              JsonNode status = as(VIEWER).get("consumers/" + consumer).ok();
              return status.get("dead").asInt() == dead
                  && status.get("held").asInt() == held
                  && status.get("parked").asInt() == held
                  && status.get("pending").asInt() == 0;
            });
  }

  /** What a consumer has finished, as customer and number. */
  List<String> seen(String consumer) {
    return control("seen", consumer).lines().toList();
  }

  private String call(String command) {
    var response = Client.send(HttpRequest.newBuilder(server.uri("/app/control/" + command)));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return response.body();
  }

  @Override
  public void close() {
    server.close();
    postgres.close();
  }
}
