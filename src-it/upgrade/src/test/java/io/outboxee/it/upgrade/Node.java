package io.outboxee.it.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import io.outboxee.it.upgrade.app.Effect;
import io.outboxee.it.upgrade.app.Order;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One version of the application on a server, driven over HTTP. */
record Node(Server server, Version version) {
  private static final Jsonb JSON = JsonbBuilder.create();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** The application answered with an exception, whose stack trace is the message. */
  static final class Refusal extends IllegalStateException {
    Refusal(String message) {
      super(message);
    }
  }

  /** The part of any event's JSON that tells which it is. */
  public record Numbered(long number) {}

  void deploy(Map<String, String> settings) {
    server.deploy(version.war(settings));
  }

  void undeploy() {
    server.undeploy(version.label() + ".war");
  }

  /** Publishes in one transaction. */
  void place(Order... orders) {
    post("orders", JSON.toJson(orders));
  }

  /** Calls a method of the application's {@code Operator}. */
  String operate(String action, String argument) {
    return post("operator/" + action, argument);
  }

  void awaitIdle() {
    Io.await("idle consumers").until(() -> Boolean.parseBoolean(operate("idle", "")));
  }

  Books books() {
    return new Books(List.of(JSON.fromJson(post("effects", ""), Effect[].class)));
  }

  List<String> inventory() {
    return List.of(JSON.fromJson(post("inventory", ""), String[].class));
  }

  String sql(String statement) {
    return post("sql", statement);
  }

  /** The numbers of the events that a browser gets when it resumes, up to that of an order. */
  List<Long> stream(String lastEventId, Order last) {
    HttpRequest request =
        HttpRequest.newBuilder(uri("outbox/streams/orders"))
            .header("Last-Event-ID", lastEventId)
            .build();
    try (Stream<String> lines =
        Io.get(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofLines())).body()) {
      return CompletableFuture.supplyAsync(() -> numbers(lines, last))
          .orTimeout(Io.patience().toSeconds(), TimeUnit.SECONDS)
          .join();
    }
  }

  private static List<Long> numbers(Stream<String> lines, Order last) {
    List<Long> numbers = new ArrayList<>();
    for (var each = lines.iterator(); !numbers.contains(last.number()); ) {
      String line = each.next();
      assertThat(line).doesNotContain("outbox.reset");
      if (line.startsWith("data:")) {
        numbers.add(JSON.fromJson(line.substring("data:".length()), Numbered.class).number());
      }
    }
    return numbers;
  }

  String post(String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(uri("api/" + path))
            .timeout(Io.patience())
            .header("Content-Type", "application/json;charset=UTF-8")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    var response = Io.get(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofString()));
    if (response.statusCode() / 100 != 2) {
      throw new Refusal(path + " answered " + response.statusCode() + ": " + response.body());
    }
    return response.body();
  }

  private URI uri(String path) {
    return server.uri("/" + version.label() + "/" + path);
  }
}
