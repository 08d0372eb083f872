package io.outboxee.it.streams;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerKind;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One node of each server on one database, with the application on both. */
final class Cluster implements AutoCloseable {

  static final String DATABASE = "streams";

  private static final Map<String, String> SETTINGS =
      Map.of(
          "outbox.sse.public-topics",
          "ticks,alternating,quiet,busy,left,right,bulk,crowd,lines,projected,sinks,notices",
          "outbox.sse.topic.ledger.roles",
          "staff",
          "outbox.max-payload",
          "12MiB",
          "outbox.sse.heartbeat",
          "1s",
          "outbox.sse.reconnect-delay",
          "200ms");

  private static final String JWT_FEATURE =
      """
      <featureManager><feature>mpJwt-2.1</feature></featureManager>
      <keyStore id="defaultKeyStore" password="for-tests"/>
      <mpJwt id="tokens" authFilterRef="tokens"/>
      <authFilter id="tokens"><requestUrl urlPattern="/tokens/" matchType="contains"/></authFilter>
      """;
  private static final String JWT_EXTENSIONS =
      """
      <extension module="org.wildfly.extension.ee-security"/>
      <extension module="org.wildfly.extension.microprofile.jwt-smallrye"/>
      """;
  private static final String JWT_SUBSYSTEMS =
      """
      <subsystem xmlns="urn:jboss:domain:ee-security:1.0"/>
      <subsystem xmlns="urn:wildfly:microprofile-jwt-smallrye:1.0"/>
      """;

  final Postgres postgres = Postgres.start();
  private final Map<ServerKind, App> apps;

  Cluster() {
    String url = postgres.createDatabase(DATABASE);
    apps =
        Stream.of(ServerKind.values())
            .parallel()
            .collect(Collectors.toMap(kind -> kind, kind -> start(kind, url)));
  }

  private static App start(ServerKind kind, String url) {
    Server server =
        kind.server()
            .database(url)
            .user("ann", "secret", "staff")
            .user("bob", "secret", "guest")
            .user("cat", "secret", "staff")
            .environment("OUTBOX_SSE_TOPIC_AUDIT_LOG_ROLES", "staff")
            .libertyXml(JWT_FEATURE)
            .build();
    if (kind == ServerKind.WILDFLY) {
      addJwt(server.base().resolve("configuration/standalone.xml"));
    }
    return App.deploy(server.start(), "main", SETTINGS);
  }

  private static void addJwt(Path standalone) {
    Io.write(
        standalone,
        Io.read(standalone)
            .replace("</extensions>", JWT_EXTENSIONS + "</extensions>")
            .replace("</profile>", JWT_SUBSYSTEMS + "</profile>"));
  }

  App app(ServerKind kind) {
    return apps.get(kind);
  }

  App other(App app) {
    return apps.values().stream().filter(each -> !each.equals(app)).findAny().orElseThrow();
  }

  @Override
  public void close() {
    apps.values().forEach(app -> app.server().close());
    postgres.close();
  }
}
