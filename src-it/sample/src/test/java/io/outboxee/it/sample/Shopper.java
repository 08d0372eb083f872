package io.outboxee.it.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.StringReader;
import java.net.CookieManager;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Calls the shop as its page does, with a cookie of its own. */
final class Shopper {

  static final Path EAR = Path.of("../../outbox-ear-sample/shop-ear/target/shop.ear");

  private final Server server;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .cookieHandler(new CookieManager())
          .build();

  Shopper(Server server) {
    this.server = server;
    snapshot();
  }

  JsonObject snapshot() {
    var response = send(request("live/snapshot"));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return Json.createReader(new StringReader(response.body())).readObject();
  }

  HttpResponse<String> order(String customer, String product, String quantity) {
    String form =
        "customer=%s&product=%s&quantity=%s"
            .formatted(URLEncoder.encode(customer, UTF_8), product, quantity);
    return send(
        request("orders")
            .header("Content-Type", "application/x-www-form-urlencoded;charset=UTF-8")
            .POST(BodyPublishers.ofString(form)));
  }

  void switchMailOff() {
    assertThat(send(request("mail").DELETE()).statusCode()).isEqualTo(204);
  }

  /** Asks the console's API why receipts fail, with a name, a colon and a password. */
  HttpResponse<String> causes(String login) {
    return send(
        HttpRequest.newBuilder(server.uri("/shop/outbox/admin/api/consumers/send-receipt/causes"))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8))));
  }

  /** The lines of the stream after a position, which go on arriving until the server ends. */
  List<String> follow(String position) {
    List<String> lines = new CopyOnWriteArrayList<>();
    http.sendAsync(request("live/stream?after=" + position).build(), BodyHandlers.ofLines())
        .thenAcceptAsync(response -> response.body().forEach(lines::add));
    return lines;
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(server.uri("/shop/api/" + path));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    return Io.get(() -> http.send(request.build(), BodyHandlers.ofString()));
  }
}
