package io.outboxee.it.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.ServerKind;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The shop's EAR through its HTTP calls: as the demo runs it, and unchanged on the other server.
 */
class ShopIT {

  @Test
  void onLibertyWithAnH2File() {
    try (Server server = start(ServerKind.LIBERTY.server().h2())) {
      refusesBadOrders(server);
      streamsFromASnapshot(server);
      sendsOwedReceiptsAfterACrash(server);
      showsOnlyItsOperatorWhyReceiptsFail(server);
    }
  }

  @Test
  void onWildFlyWithPostgres() {
    try (Postgres postgres = Postgres.start();
        Server server = start(ServerKind.WILDFLY.server().database(postgres.url("postgres")))) {
      refusesBadOrders(server);
      streamsFromASnapshot(server);
      showsOnlyItsOperatorWhyReceiptsFail(server);
    }
  }

  /**
   * The restarted server waits out the lease of the killed one, so a short one saves time. No
   * receipt dies, however slow the machine is, since a property outranks a variable.
   */
  static Server start(ServerBuilder builder) {
    return builder
        .property("outbox.lease", "PT3S")
        .property("outbox.consumer.send-receipt.retry.max-attempts", "20000")
        .environment("OUTBOX_CONSUMER_SEND_RECEIPT_RETRY_MAX_ATTEMPTS", "1")
        .user("operator", "daybreak", "shop-operators")
        .build()
        .deploy(Shopper.EAR)
        .start();
  }

  private static void showsOnlyItsOperatorWhyReceiptsFail(Server server) {
    var alan = new Shopper(server);
    alan.switchMailOff();
    alan.order("Alan", "SUNRISE", "1");
    assertThat(alan.causes("operator:guess").statusCode()).isEqualTo(401);
    Io.await("the cause")
        .untilAsserted(
            () ->
                assertThat(alan.causes("operator:daybreak").body())
                    .contains("The mail server is switched off"));
  }

  private static void refusesBadOrders(Server server) {
    var shopper = new Shopper(server);
    Map.of(
            shopper.order(" ", "SUNRISE", "1"), "1 to 40 characters",
            shopper.order("x".repeat(41), "SUNRISE", "1"), "1 to 40 characters",
            shopper.order("Ada\0", "SUNRISE", "1"), "on one line",
            shopper.order("Ada", "TEA", "1"), "SUNRISE",
            shopper.order("Ada", "SUNRISE", "-1"), "1 to 9 bags")
        .forEach(
            (response, remedy) -> {
              assertThat(response.statusCode()).isEqualTo(400);
              assertThat(response.body()).contains(remedy);
            });
    assertThat(shopper.snapshot().getJsonArray("orders")).isEmpty();
  }

  private static void streamsFromASnapshot(Server server) {
    var ada = new Shopper(server);
    var grace = new Shopper(server);
    String position = ada.snapshot().getString("position");

    // The streams open only after this order, so they have it only if they start at the snapshot.
    assertThat(ada.order("Ada ☕", "SUNRISE", "2").statusCode()).isEqualTo(200);
    List<String> toAda = ada.follow(position);
    List<String> toGrace = grace.follow(position);
    Io.await("Ada's receipt").until(() -> !data(toAda, "shop.receipt").isEmpty());
    // Grace's receipt comes later in the log, so by then her stream has passed Ada's.
    grace.order("Grace", "HARBOUR", "1");
    Io.await("Grace's receipt").until(() -> data(toGrace, "shop.receipt").contains("Grace"));

    assertThat(data(toGrace, "shop.receipt")).doesNotContain("Ada");
    assertThat(data(toAda, "shop.receipt")).contains("Ada ☕");
    assertThat(data(toGrace, "shop.order-placed")).contains("Ada ☕", "Grace");
    assertThat(data(toGrace, "shop.revenue-booked")).contains("29.00", "12.50");
    assertThat(data(toGrace, "shop.progress")).contains("\"percent\":50");
    assertThat(grace.snapshot().getJsonArray("inbox")).hasSize(1);
  }

  private static void sendsOwedReceiptsAfterACrash(Server server) {
    var linus = new Shopper(server);
    linus.switchMailOff();
    for (int order = 0; order < 3; order++) {
      assertThat(linus.order("Linus", "MIDNIGHT", "1").statusCode()).isEqualTo(200);
    }
    server.kill();
    server.start();

    Io.await("three receipts, and their revenue once")
        .untilAsserted(
            () -> {
              JsonObject snapshot = linus.snapshot();
              assertThat(snapshot.getJsonArray("inbox")).hasSize(3);
              assertThat(snapshot.getJsonArray("revenue").getValuesAs(JsonObject.class))
                  .extracting(line -> entry(line.getString("product"), line.getInt("bags")))
                  .containsOnly(entry("SUNRISE", 2), entry("HARBOUR", 1), entry("MIDNIGHT", 3));
            });
  }

  /** The data of all the events of one name. */
  private static String data(List<String> lines, String name) {
    return Stream.of(String.join("\n", lines).split("\n\n"))
        .filter(
            event -> event.lines().anyMatch(line -> line.matches("event: ?" + Pattern.quote(name))))
        .flatMap(String::lines)
        .filter(line -> line.startsWith("data:"))
        .collect(Collectors.joining());
  }
}
