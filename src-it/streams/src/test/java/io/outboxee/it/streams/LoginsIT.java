package io.outboxee.it.streams;

import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.streams.client.Connection;
import io.outboxee.it.streams.client.Ticks;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A stream ends with the right to it. */
class LoginsIT extends OnCluster {

  private static final int HALF_AN_HOUR = 1800;

  /** The topic {@code ledger} in each way: built in, from a resource and from a broadcaster. */
  private static final List<String> WAYS =
      List.of("outbox/streams/ledger", "api/all?topic=ledger", "api/broadcast/ledger");

  @ParameterizedTest
  @EnumSource
  void streamsEndWithTheirSessionAndNoOthers(ServerKind kind) {
    App app = cluster.app(kind);
    int logged = app.server().log().length();
    for (String end : List.of("invalidate", "logout", "logout-injected", "rotate-and-invalidate")) {
      String cookies = logIn(app, "ann", HALF_AN_HOUR);
      Ways ending = new Ways(app, "Cookie: " + cookies);
      try (Ways other = new Ways(app, "Cookie: " + logIn(app, "cat", HALF_AN_HOUR))) {
        account(app, end, cookies);
        app.publish("ledger", 1, 1);
        Ticks.await(other.ticks, 1);
        ending.awaitEndAfter(0, end);
      }
      app.position();
    }
    assertThat(app.server().log().substring(logged)).doesNotContain("IllegalStateException");
  }

  /** Liberty refuses a session to anyone but its user, as it does once their SSO cookie expires. */
  @ParameterizedTest
  @EnumSource
  void publicPagesAndStreamsAnswerARequestWithOnlyItsSessionCookie(ServerKind kind) {
    App app = cluster.app(kind);
    String cookies = logIn(app, "ann", HALF_AN_HOUR);
    new Ways(app, "Cookie: " + cookies);
    String session = cookies.replaceAll(".*(JSESSIONID=[^;]*).*", "$1");
    int logged = app.server().log().length();
    assertThat(App.send("GET", app.uri("page.html"), "", "Cookie", session).statusCode())
        .isEqualTo(200);
    request(app.stream("quiet"), "Cookie: " + session).awaitOpen();
    request(app.uri("api/all?topic=quiet"), "Cookie: " + session).awaitOpen();
    assertThat(app.server().log().substring(logged)).doesNotContain("Exception");
    // Or else Liberty would log its refusal when the streams end, during another test.
    account(app, "invalidate", cookies);
  }

  /** Copying the attributes stands in for a server's replication of sessions. */
  @ParameterizedTest
  @EnumSource
  void streamsEndWhenTheirSessionEndsOnAnotherNode(ServerKind kind) {
    App app = cluster.app(kind);
    App other = cluster.other(app);
    String cookies = logIn(app, "ann", HALF_AN_HOUR);
    Ways ways = new Ways(app, "Cookie: " + cookies);
    List<String> attributes = account(app, "export", cookies).headers().allValues("Attribute");
    String replica = logIn(other, "ann", HALF_AN_HOUR);
    account(other, "import?" + String.join("&", attributes), replica);
    account(other, "invalidate", replica);
    other.publish("ledger", 1, 1);
    ways.awaitEndAfter(0, "the replica's end");
  }

  @ParameterizedTest
  @EnumSource
  void streamsLastWhileTheirSessionIsUsedAndEndWhenItTimesOut(ServerKind kind) {
    App app = cluster.app(kind);
    String cookies = logIn(app, "ann", 2);
    Ways ways = new Ways(app, "Cookie: " + cookies);
    Io.await("a session in use")
        .during(Duration.ofSeconds(4))
        .until(() -> account(app, "use", cookies).body().equals("true"));
    assertThat(ways.streams).noneMatch(Connection::hasEnded);
    ways.awaitEndAfter(0, "timeout");
    assertThat(account(app, "use", cookies).body()).as("has a session").isEqualTo("false");
  }

  @ParameterizedTest
  @EnumSource
  void whatWasQueuedForAStalledClientGoesWithItsSession(ServerKind kind) {
    App app = cluster.app(kind);
    String cookies = logIn(app, "ann", HALF_AN_HOUR);
    var ticks = new Ticks();
    var witness = new Ticks();
    Connection stalled =
        clients.connect(app.stream("ledger"), ticks, "Cookie: " + cookies).awaitOpen();
    stalled.stall();
    clients.connect(app.stream("ledger"), witness, app.logIn("cat")).awaitOpen();
    app.publish("ledger", 1, 1, MORE_THAN_A_SOCKET);
    Ticks.await(List.of(witness), 1);
    account(app, "invalidate", cookies);
    stalled.readAgain();
    Io.await("its end").until(() -> stalled.hasEnded() || ticks.count() > 0);
    assertThat(ticks.count()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void logoutEndsTheUsersStreamsThatHaveNoSessionOnEveryNode(ServerKind kind) {
    App app = cluster.app(kind);
    App other = cluster.other(app);
    List<Ways> both = Stream.of(app, other).map(at -> new Ways(at, at.logIn("ann"))).toList();
    account(app, "logout", logIn(app, "ann", HALF_AN_HOUR));
    app.publish("ledger", 1, 1);
    both.forEach(ways -> ways.awaitEndAfter(0, "logout"));
  }

  @ParameterizedTest
  @EnumSource
  void closingAUserEndsTheirStreamsOnEveryNodeAndTellsNobodyElse(ServerKind kind) {
    App app = cluster.app(kind);
    App other = cluster.other(app);
    App.post(app.uri("api/closing/consumer"), "");
    Ways here = new Ways(app, "Cookie: " + logIn(app, "ann", HALF_AN_HOUR));
    Ways there = new Ways(other, other.logIn("ann"));
    Ways bystander = new Ways(other, other.logIn("cat"));
    var ticks = new Ticks();
    Connection own =
        clients.connect(other.uri("api/closing?user=dan&until=%s", Instant.MAX), ticks).awaitOpen();

    App.post(app.uri("api/closing?user=cat&then=rollback"), "");
    App.post(app.uri("api/closing?user=ann&then=commit"), "");
    App.post(app.uri("api/closing?user=dan"), "");
    app.publish("ledger", 1, 1);
    here.awaitEndAfter(0, "close");
    there.awaitEndAfter(0, "close on another node");
    Io.await("the end").atMost(Duration.ofSeconds(30)).until(own::hasEnded);
    assertThat(ticks.count()).isZero();
    Ticks.await(bystander.ticks, 1);
    app.position();
    assertThat(app.get("api/closing/consumer").lines())
        .singleElement()
        .asString()
        .contains("\"n\":1");
  }

  @ParameterizedTest
  @EnumSource
  void streamEndsAtItsDeadlineAndIsRefusedAfterIt(ServerKind kind) {
    App app = cluster.app(kind);
    Instant deadline = Instant.now().plusSeconds(2);
    URI uri = app.uri("api/closing?user=dan&until=%s", deadline);
    var ticks = new Ticks();
    Connection stream = clients.connect(uri, ticks).awaitOpen();
    Io.await("the deadline").until(() -> Instant.now().isAfter(deadline));
    app.publish("ledger", 1, 1);
    Io.await("the end").atMost(Duration.ofSeconds(30)).until(stream::hasEnded);
    assertThat(ticks.count()).isZero();
    assertThat(request(uri).status()).isEqualTo(401);
  }

  @ParameterizedTest
  @EnumSource
  void streamsEndWithTheirTokenOrAtTheLoginsAgeAndAnonymousOnesStay(ServerKind kind) {
    var tokens = new Tokens();
    var settings = new HashMap<>(tokens.settings());
    settings.put("outbox.sse.public-topics", "news");
    settings.put("outbox.sse.topic.ledger.roles", "staff");
    settings.put("outbox.sse.login-max-age", "8s");
    App app = App.deployWithTokens(cluster.app(kind).server(), "tokens", settings);
    try {
      app.publish("warm", 1, 1);
      app.position();
      List<Connection> anonymous =
          Stream.of("outbox/streams/news", "api/even?topic=news&user=a", "api/broadcast/news")
              .map(path -> request(app.uri(path)).awaitOpen())
              .toList();
      new Ways(app, tokens.until(Instant.now().plusSeconds(3600))).close();
      Ways lasting = new Ways(app, tokens.until(Instant.now().plusSeconds(3600)));
      Instant expiry = Instant.now().plusSeconds(3).truncatedTo(SECONDS);
      String token = tokens.until(expiry);
      Ways expiring = new Ways(app, token);

      Io.await("the expiry").until(() -> Instant.now().isAfter(expiry));
      app.publish("ledger", 1, 1);
      expiring.awaitEndAfter(0, "expiry");
      assertThat(request(app.stream("ledger"), token).status()).isEqualTo(401);
      lasting.awaitEndAfter(1, "login-max-age");
      assertThat(anonymous).noneMatch(Connection::hasEnded);
    } finally {
      app.server().undeploy("tokens.war");
    }
  }

  /** The cookies of a new session that times out after so many idle seconds. */
  private static String logIn(App app, String user, int idle) {
    var response = App.send("GET", app.uri("account/login?user=%s&idle=%s", user, idle), "");
    assertThat(response.statusCode()).isEqualTo(200);
    return response.headers().allValues("Set-Cookie").stream()
        .map(cookie -> cookie.split(";")[0])
        .collect(Collectors.toMap(cookie -> cookie.split("=")[0], c -> c, (old, last) -> last))
        .values()
        .stream()
        .collect(Collectors.joining("; "));
  }

  private static HttpResponse<String> account(App app, String action, String cookies) {
    var response = App.send("GET", app.uri("account/" + action), "", "Cookie", cookies);
    assertThat(response.statusCode()).isEqualTo(200);
    return response;
  }

  /** One caller's streams, one in each way. */
  private final class Ways implements AutoCloseable {
    final List<Ticks> ticks = Ticks.many(WAYS.size());
    final List<Connection> streams;

    Ways(App app, String... headers) {
      streams =
          Stream.of(0, 1, 2)
              .map(i -> clients.connect(app.uri(WAYS.get(i)), ticks.get(i), headers).awaitOpen())
              .toList();
    }

    /** Waits for less than the minute after which every login's stream ends. */
    void awaitEndAfter(int count, String cause) {
      Io.await("the end by " + cause)
          .atMost(Duration.ofSeconds(30))
          .until(
              () -> {
                assertThat(ticks).as(cause).allMatch(each -> each.count() <= count);
                return streams.stream().allMatch(Connection::hasEnded);
              });
      assertThat(ticks).as(cause).allMatch(each -> each.count() == count);
    }

    @Override
    public void close() {
      streams.forEach(Connection::close);
    }
  }
}
