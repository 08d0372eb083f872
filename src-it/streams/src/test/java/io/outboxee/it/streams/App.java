package io.outboxee.it.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.Wars;
import io.outboxee.it.streams.app.Tick;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** The test application, as deployed on a server under a name. */
record App(Server server, String name) {

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String WEB_XML =
      "<web-app xmlns='https://jakarta.ee/xml/ns/jakartaee' version='6.0'>%s</web-app>";
  private static final String PASSWORDS =
      "<login-config><auth-method>BASIC</auth-method></login-config>";
  private static final String TOKENS =
      """
      <login-config><auth-method>MP-JWT</auth-method></login-config>
      <security-role><role-name>staff</role-name></security-role>
      <security-constraint>
        <web-resource-collection>
          <web-resource-name>ledger</web-resource-name>
          <url-pattern>/outbox/streams/ledger</url-pattern>
          <url-pattern>/api/all</url-pattern>
          <url-pattern>/api/broadcast/ledger</url-pattern>
        </web-resource-collection>
        <auth-constraint><role-name>staff</role-name></auth-constraint>
      </security-constraint>
      """;

  /** Deploys a WAR, whose tables begin with its name. */
  static App deploy(Server server, String name, Map<String, String> settings) {
    return deploy(server, name, settings, PASSWORDS);
  }

  /** The same, for callers with a token of MicroProfile JWT. */
  static App deployWithTokens(Server server, String name, Map<String, String> settings) {
    return deploy(server, name, settings, TOKENS);
  }

  private static App deploy(
      Server server, String name, Map<String, String> settings, String login) {
    var all = new HashMap<>(settings);
    all.put("outbox.table-prefix", name + "_");
    server.deploy(web(Wars.withSettings(Wars.war(name + ".war"), all), login));
    return new App(server, name);
  }

  /** Deploys an EAR with no settings, with the core in {@code lib/}. */
  static App deployEar(Server server, String name) {
    var unit =
        ShrinkWrap.create(JavaArchive.class, "unit.jar")
            .addAsManifestResource(Wars.persistenceXml(), "persistence.xml");
    server.deploy(
        ShrinkWrap.create(EnterpriseArchive.class, name + ".ear")
            .addAsLibraries(Wars.library())
            .addAsLibrary(unit)
            .addAsModule(web(ShrinkWrap.create(WebArchive.class, name + ".war"), PASSWORDS)));
    return new App(server, name);
  }

  private static WebArchive web(WebArchive war, String login) {
    return war.addAsLibrary(Wars.jar("outbox-sse-jaxrs"))
        .addPackage(Tick.class.getPackage())
        .addAsWebResource("page.html")
        .setWebXML(new StringAsset(WEB_XML.formatted(login)));
  }

  /** A path in the application, with values for its {@code %s}. */
  URI uri(String path, Object... values) {
    Object[] encoded = Stream.of(values).map(v -> URLEncoder.encode("" + v, UTF_8)).toArray();
    return server.uri("/" + name + "/" + path.formatted(encoded));
  }

  URI stream(String topics) {
    return uri("outbox/streams/" + topics);
  }

  /** The headers that a browser sends once its user has logged in. */
  String[] logIn(String user) {
    String basic =
        "Basic " + Base64.getEncoder().encodeToString((user + ":secret").getBytes(UTF_8));
    var response = send("GET", uri("login"), "", "Authorization", basic);
    assertThat(response.statusCode()).isEqualTo(204);
    return Stream.concat(
            Stream.of("Authorization: " + basic),
            response.headers().allValues("Set-Cookie").stream()
                .map(cookie -> "Cookie: " + cookie.split(";")[0]))
        .toArray(String[]::new);
  }

  void publish(String topic, int first, int last) {
    publish(topic, first, last, "");
  }

  void publish(String topic, int first, int last, String text) {
    long now = System.nanoTime();
    post(uri("api/publish?topic=%s&first=%s&last=%s&at=%s", topic, first, last, now), text);
  }

  void broadcast(String topic, int first, int last, String text) {
    post(uri("api/broadcast/%s?first=%s&last=%s", topic, first, last), text);
  }

  /** The end of the log, after all that has been published. */
  String position() {
    return get("api/settled");
  }

  int subscribers(String topic) {
    return Integer.parseInt(get("api/subscribers?topic=%s", topic));
  }

  void awaitSubscribers(String topic, int count) {
    Io.await("subscribers").untilAsserted(() -> assertThat(subscribers(topic)).isEqualTo(count));
  }

  int threads(String prefix) {
    return Integer.parseInt(get("api/jvm/threads?named=%s", prefix));
  }

  int heap() {
    return Integer.parseInt(get("api/jvm/heap"));
  }

  String get(String path, Object... values) {
    return succeeded(send("GET", uri(path, values), ""));
  }

  static String post(URI uri, String body) {
    return succeeded(send("POST", uri, body));
  }

  static HttpResponse<String> send(String method, URI uri, String body, String... header) {
    var request =
        HttpRequest.newBuilder(uri)
            .timeout(Duration.ofMinutes(2))
            .header("Content-Type", "text/plain;charset=UTF-8")
            .method(method, BodyPublishers.ofString(body));
    if (header.length > 0) {
      request.headers(header);
    }
    return Io.get(() -> HTTP.send(request.build(), BodyHandlers.ofString()));
  }

  private static String succeeded(HttpResponse<String> response) {
    assertThat(response.statusCode()).as("%s: %s", response, response.body()).isBetween(200, 299);
    return response.body();
  }
}
