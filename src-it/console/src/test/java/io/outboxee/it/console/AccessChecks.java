package io.outboxee.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Who is refused what. */
abstract class AccessChecks {

  private final Site site;

  AccessChecks(Site site) {
    this.site = site;
  }

  @Test
  void everyOperationIsRefusedToWhoeverLacksItsRole() {
    for (OpenApi.Operation operation : OpenApi.operations()) {
      Function<String, Client.Reply> as =
          user -> site.as(user).call(operation.method(), "api/" + operation.example(), "");
      assertThat(as.apply(null).response().statusCode()).as(operation.path()).isEqualTo(401);
      as.apply(Site.STRANGER).isProblem(403, "You have no role");
      if (!operation.method().equals("GET")) {
        as.apply(Site.VIEWER).isProblem(403, "outbox.admin.operator-roles");
      }
    }
  }

  @Test
  void theConsolesFilesNeedARoleToo() {
    for (String file : List.of("", "main.js", "api/openapi.json")) {
      var anonymous = site.as(null).call("GET", file, "").response();
      assertThat(anonymous.statusCode()).isEqualTo(401);
      assertThat(anonymous.headers().firstValue("WWW-Authenticate")).isPresent();
      site.as(Site.STRANGER).call("GET", file, "").isProblem(403, "You have no role");
      var served = site.as(Site.VIEWER).call("GET", file, "").response();
      assertThat(served.statusCode()).isEqualTo(200);
      assertThat(served.headers().firstValue("Content-Security-Policy").orElseThrow())
          .startsWith("default-src 'none'; script-src 'self';");
    }
    site.as(Site.VIEWER).call("GET", "AdminServlet.class", "").isProblem(404, "no such file");
  }

  @Test
  void aViewerSeesTheCauseButNothingOfThePayload() {
    site.jam("viewed", "ada", 1, Site.NOTE);
    Client viewer = site.as(Site.VIEWER);
    JsonNode causes = viewer.get("consumers/viewed/causes").ok();
    String event = "events/" + causes.at("/0/first");
    assertThat(causes.toString() + viewer.get(event).ok())
        .contains("java.net.ConnectException")
        .doesNotContain(Site.NOTE, "refused");
    JsonNode full = site.as(Site.OPERATOR).get(event).ok();
    assertThat(List.of(full.get("json"), full.at("/headers/tenant"), full.at("/consumers/0/error")))
        .allMatch(part -> part.asText().contains(Site.NOTE));
  }

  @Test
  void anotherSitesPageChangesNothing() {
    site.control("subscribe", "guarded");
    Client operator = site.as(Site.OPERATOR);
    String pause = "consumers/guarded/pause";
    operator.post(pause, "{}", "Sec-Fetch-Site", "cross-site").isProblem(403, "another site");
    operator.post(pause, "{}", "Sec-Fetch-Site", "same-site").isProblem(403, "another site");
    operator.post(pause, "{}", "Origin", "http://127.0.0.1").isProblem(403, "another site");
    operator.post(pause, "{}", "Origin", "null").isProblem(403, "another site");
    operator.post(pause, "{}", "Content-Type", "text/plain").isProblem(415, "application/json");
    operator.get(pause).isProblem(405, "POST");
    assertThat(operator.get("consumers/guarded").ok().get("paused").asBoolean()).isFalse();

    String own = site.server().uri("").toString();
    assertThat(operator.post(pause, "{}", "Origin", own).ok().get("paused").asBoolean()).isTrue();
  }

  @Test
  void anApplicationThatNamesNoRoleHasNoConsole() {
    site.server().deploy(Site.war("closed.war", Map.of("outbox.table-prefix", "closed_")));
    var operator = new Client(site.server().uri("/closed/outbox/admin/"), Site.OPERATOR);
    operator.get("overview").isProblem(404, "closed until outbox.admin.viewer-roles");
    operator.call("GET", "", "").isProblem(404, "closed until");
  }

  @Test
  void anApplicationWithRolesAndNoConstraintLetsNobodyIn() {
    Map<String, String> settings =
        Map.of("outbox.table-prefix", "bare_", "outbox.admin.operator-roles", "on-call");
    site.server().deploy(Site.war("bare.war", settings));
    var nobody = new Client(site.server().uri("/bare/outbox/admin/"), null);
    for (OpenApi.Operation operation : OpenApi.operations()) {
      nobody
          .call(operation.method(), "api/" + operation.example(), "")
          .isProblem(401, "security constraint");
    }
  }
}
