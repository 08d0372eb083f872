package io.outboxee.it.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.harness.Wars;
import io.outboxee.it.telemetry.app.Api;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** An application on a server that is set up for telemetry as the manual says. */
record Node(Server server, Collector collector, String app) implements AutoCloseable {

  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final File[] CORE = Wars.library();
  private static final String LIBERTY =
      """
      <featureManager>
        <feature>mpMetrics-5.1</feature>
        <feature>mpTelemetry-2.1</feature>
        <feature>mpHealth-4.0</feature>
      </featureManager>
      <mpMetrics authentication="false"/>
      """;
  private static final String WILDFLY_EXTENSIONS =
      """
      <extension module="org.wildfly.extension.health"/>
      <extension module="org.wildfly.extension.microprofile.health-smallrye"/>
      <extension module="org.wildfly.extension.microprofile.telemetry"/>
      <extension module="org.wildfly.extension.opentelemetry"/>
      </extensions>
      """;
  private static final String WILDFLY_SUBSYSTEMS =
      """
      <subsystem xmlns="urn:wildfly:health:1.0" security-enabled="false"/>
      <subsystem xmlns="urn:wildfly:microprofile-health-smallrye:3.0" security-enabled="false"/>
      <subsystem xmlns="urn:wildfly:microprofile-telemetry:1.0"/>
      <subsystem xmlns="urn:wildfly:opentelemetry:1.1"/>
      </profile>
      """;
  private static final Pattern SAMPLE =
      Pattern.compile("(?m)^(outbox_\\w+)\\{(?!.*quantile)(.*)} (\\S+)$");
  private static final Pattern TAG = Pattern.compile("(topic|consumer)=\"(.*?)\"");

  static Node start(ServerBuilder builder, Collector collector, String app) {
    Server server =
        builder.libertyXml(LIBERTY).property("mp.metrics.defaultAppName", "server").build();
    if (server.kind() == ServerKind.WILDFLY) {
      Path file = server.base().resolve("configuration/standalone.xml");
      Io.write(
          file,
          Io.read(file)
              .replace("</extensions>", WILDFLY_EXTENSIONS)
              .replace("</profile>", WILDFLY_SUBSYSTEMS));
    }
    return new Node(server.start(), collector, app);
  }

  /** Another application on the same server. */
  Node named(String other) {
    return new Node(server, collector, other);
  }

  /** Deploys the package of a class. */
  void deployWar(Class<?> member, Map<String, String> settings) {
    server.deploy(war(member).addAsLibraries(CORE).addAsLibrary(config(settings)));
  }

  void deployEar(Class<?> member, Map<String, String> settings) {
    server.deploy(
        ShrinkWrap.create(EnterpriseArchive.class, app + ".ear")
            .addAsLibraries(CORE)
            .addAsLibrary(config(settings))
            .addAsModule(war(member)));
  }

  String service() {
    return server.kind() + "-" + app;
  }

  URI uri(String resource) {
    return server.uri("/" + app + "/api/" + resource);
  }

  String post(String path, String... header) {
    var request = HttpRequest.newBuilder(uri(path)).POST(BodyPublishers.noBody());
    var response = send(header.length == 0 ? request : request.headers(header));
    assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
    return response.body();
  }

  /** The answer of a probe, {@code live} or {@code ready}. */
  HttpResponse<String> health(String probe) {
    String port = server.arquillianProperties().getOrDefault("managementPort", "" + server.port());
    return send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/health/" + probe)));
  }

  /** Values by keys such as {@code outbox_dead consumer=ship}: scraped, or else as exported. */
  Map<String, Double> metrics() {
    if (server.kind() == ServerKind.WILDFLY) {
      return collector.metrics(service());
    }
    return SAMPLE
        .matcher(send(HttpRequest.newBuilder(server.uri("/metrics"))).body())
        .results()
        .filter(sample -> sample.group(2).contains("mp_app=\"" + app + "\""))
        .collect(
            Collectors.toMap(
                sample -> sample.group(1) + tag(sample.group(2)),
                sample -> Double.valueOf(sample.group(3))));
  }

  void awaitMetrics(Map<String, Integer> expected) {
    Io.await("metrics")
        .untilAsserted(
            () -> {
              Map<String, Double> all = metrics();
              expected.forEach((key, value) -> assertThat(all).containsEntry(key, (double) value));
            });
  }

  @Override
  public void close() {
    server.close();
  }

  /** It has no persistence unit, which WildFly would not deploy without its database. */
  private WebArchive war(Class<?> member) {
    return ShrinkWrap.create(WebArchive.class, app + ".war")
        .addAsLibrary(Wars.jar("outbox-sse-jaxrs"))
        .addClass(Api.class)
        .addPackage(member.getPackage());
  }

  /** In an EAR, WildFly's OpenTelemetry does not see the settings of a WAR. */
  private JavaArchive config(Map<String, String> more) {
    Map<String, String> settings = new HashMap<>();
    settings.put("outbox.datasource", "jdbc/app");
    settings.put("outbox.table-prefix", app + "_");
    settings.put("mp.metrics.appName", app);
    settings.put("otel.sdk.disabled", "false");
    settings.put("otel.service.name", service());
    settings.put("otel.exporter.otlp.protocol", "http/protobuf");
    settings.put("otel.exporter.otlp.endpoint", collector.url());
    settings.put("otel.logs.exporter", "none");
    settings.putAll(more);
    String lines =
        settings.entrySet().stream().map(Object::toString).collect(Collectors.joining("\n"));
    return ShrinkWrap.create(JavaArchive.class, "config.jar")
        .addAsManifestResource(new StringAsset(lines), "microprofile-config.properties");
  }

  private static String tag(String labels) {
    var tag = TAG.matcher(labels);
    return tag.find() ? " " + tag.group(1) + "=" + tag.group(2) : "";
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) {
    return Io.get(() -> HTTP.send(request.timeout(Io.patience()).build(), BodyHandlers.ofString()));
  }
}
