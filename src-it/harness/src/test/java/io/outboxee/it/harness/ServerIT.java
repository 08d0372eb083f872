package io.outboxee.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServerIT {
  private static final String WEB_XML =
      """
      <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
        <login-config><auth-method>BASIC</auth-method></login-config>
      </web-app>
      """;

  @ParameterizedTest
  @EnumSource
  void runsAnApplicationWithItsSettingsUsersAndDatabase(ServerKind kind) throws Exception {
    try (Postgres postgres = Postgres.start();
        Server server =
            kind.server()
                .database(postgres.createDatabase("app"))
                .property("greeting", "hello")
                .user("ann", "secret", "clerk")
                .user("bob", "secret", "guest")
                .start()) {
      assertThatThrownBy(() -> server.deploy(probe("<web-app")))
          .hasMessageContaining("failed to deploy probe.war");
      server.deploy(probe(WEB_XML));
      postgres.kill();
      postgres.restart();

      assertThat(get(server, "ann").body()).isEqualTo("hello on");
      assertThat(get(server, "bob").statusCode()).isEqualTo(403);

      server.undeploy("probe.war");
      assertThat(get(server, "ann").statusCode()).isEqualTo(404);
      server.stop();
      assertThat(server.isAlive()).isFalse();
    }
  }

  private static WebArchive probe(String webXml) {
    return ShrinkWrap.create(WebArchive.class, "probe.war")
        .addClass(Probe.class)
        .setWebXML(new StringAsset(webXml));
  }

  private static HttpResponse<String> get(Server server, String user) throws Exception {
    String login = Base64.getEncoder().encodeToString((user + ":secret").getBytes(UTF_8));
    var request =
        HttpRequest.newBuilder(server.uri("/probe/")).header("Authorization", "Basic " + login);
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
