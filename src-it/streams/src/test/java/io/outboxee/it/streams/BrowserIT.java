package io.outboxee.it.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Chromium;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@EnabledIfSystemProperty(named = "browser", matches = "true")
class BrowserIT extends OnCluster {

  @AutoClose private static Chromium chromium;

  @BeforeAll
  static void startChromium() {
    chromium = Chromium.start();
  }

  @AfterEach
  void leavePage() {
    chromium.driver().get("about:blank");
    for (ServerKind kind : ServerKind.values()) {
      cluster.app(kind).awaitSubscribers("ticks", 0);
    }
  }

  @Test
  void pageGetsTenThousandEventsOnceInOrderWhileEachNodeIsKilledInTurn() {
    App liberty = cluster.app(ServerKind.LIBERTY);
    try (var nginx = new Nginx("", liberty, cluster.other(liberty))) {
      open(nginx);
      App victim = liberty.subscribers("ticks") > 0 ? liberty : cluster.other(liberty);
      for (int done = 0; done < 10_000; done += 5000) {
        App survivor = cluster.other(victim);
        victim.awaitSubscribers("ticks", 1);
        int first = done + 1;
        var load =
            CompletableFuture.runAsync(
                () -> {
                  for (int n = first; n < first + 5000; n += 10) {
                    survivor.publish("ticks", n, n + 9);
                  }
                });
        awaitAtLeast("seen.length", done + 100);
        victim.server().kill();
        assertThat(number("seen.length")).as("killed under load").isLessThan(done + 5000);
        victim.server().start();
        load.join();
        awaitAtLeast("seen.length", done + 5000);
        victim = survivor;
      }
      assertThat(chromium.driver().executeScript("return seen"))
          .isEqualTo(LongStream.rangeClosed(1, 10_000).boxed().toList());
      assertThat(number("resets")).isZero();
      assertThat(number("opens")).isGreaterThanOrEqualTo(3);
    }
  }

  /** Heartbeats come every second and not every 15, so nginx gets 3 seconds and not its 60. */
  @ParameterizedTest
  @EnumSource
  void s4EventArrivesWithinASecondThroughGzipAfterALongSilence(ServerKind kind) {
    App app = cluster.app(kind);
    try (var nginx = new Nginx("gzip on; gzip_types *; proxy_read_timeout 3s;", app)) {
      open(nginx);
      app.publish("ticks", 1, 1);
      awaitAtLeast("seen.length", 1);
      Io.await("silence").during(Duration.ofSeconds(5)).until(() -> number("seen.length") == 1);
      app.publish("ticks", 2, 2);
      Io.await("the event").atMost(Duration.ofSeconds(1)).until(() -> number("seen.length") == 2);
      assertThat(number("opens")).isEqualTo(1);
      assertThat(
              chromium
                  .driver()
                  .executeScript(
                      "return fetch('outbox/streams/ticks')"
                          + ".then(response => response.headers.get('Content-Encoding'))"))
          .isEqualTo("gzip");
    }
  }

  @ParameterizedTest
  @EnumSource
  void pageOfAUserMissesNothingWhileItIsRecheckedAndGetsNothingAfterTheLogout(ServerKind kind) {
    var settings =
        Map.of("outbox.sse.topic.ledger.roles", "staff", "outbox.sse.login-max-age", "1s");
    App app = App.deploy(cluster.app(kind).server(), "rechecked", settings);
    try {
      chromium.driver().get(app.uri("account/login?user=ann&idle=1800").toString());
      chromium.driver().get(app.uri("page.html?topic=ledger").toString());
      awaitAtLeast("opens", 1);
      var sent = new AtomicInteger();
      Io.await("two reconnects")
          .until(
              () -> {
                app.broadcast("ledger", sent.incrementAndGet(), sent.get(), "");
                return number("opens") >= 3;
              });
      var all = LongStream.rangeClosed(1, sent.get()).boxed().toList();
      Io.await("the last notice").until(() -> number("seen.at(-1)") == sent.get());
      assertThat(chromium.driver().executeScript("return seen")).isEqualTo(all);

      chromium.driver().executeScript("return fetch('account/logout').then(() => true)");
      app.publish("ledger", 0, 0);
      awaitAtLeast("refusals", 1);
      assertThat(chromium.driver().executeScript("return seen")).isEqualTo(all);
    } finally {
      chromium.driver().manage().deleteAllCookies();
      app.server().undeploy("rechecked.war");
    }
  }

  private static void open(Nginx nginx) {
    chromium.driver().get(nginx.url("/main/page.html"));
    awaitAtLeast("opens", 1);
  }

  private static void awaitAtLeast(String expression, long value) {
    Io.await(expression)
        .untilAsserted(() -> assertThat(number(expression)).isGreaterThanOrEqualTo(value));
  }

  private static long number(String expression) {
    return (Long) chromium.driver().executeScript("return " + expression);
  }
}
