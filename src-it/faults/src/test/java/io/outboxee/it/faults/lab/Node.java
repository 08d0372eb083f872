package io.outboxee.it.faults.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.ConsumerStatus;
import io.outboxee.FailedEvent;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Placing;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A server with the lab's application, driven over HTTP. */
public final class Node {
  static final Jsonb JSON = JsonbBuilder.create();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String name;
  private final Server server;
  private final Books books;
  private final Path folder;
  private final int logStart;
  private volatile boolean serving;

  /** The application answered with a failure, whose messages this has. */
  public static final class Refusal extends IllegalStateException {
    Refusal(String message) {
      super(message);
    }
  }

  Node(String name, Server server, Books books, Path folder) {
    this.name = name;
    this.server = server;
    this.books = books;
    this.folder = folder;
    this.logStart = server.log().length();
  }

  /** Its name in the journal. */
  public String name() {
    return name;
  }

  /** Its process. */
  public Server server() {
    return server;
  }

  /** What it has logged in this row. */
  public String log() {
    return server.log().substring(logStart);
  }

  boolean isServing() {
    return serving && server.isAlive();
  }

  /** Deploys the application, in place of the one that runs. */
  public Node deploy(App app) {
    serving = false;
    server.deploy(app.war(folder));
    serving = true;
    return this;
  }

  /** Undeploys the application. */
  public void undeploy() {
    serving = false;
    server.undeploy(App.FILE);
  }

  /** Stops the server cleanly. */
  public void stop() {
    serving = false;
    server.stop();
  }

  /** Sends SIGKILL. */
  public void kill() {
    serving = false;
    server.kill();
  }

  /** Starts the server again. */
  public void start() {
    server.start();
    serving = true;
  }

  /** Starts the server again, knowing that its application may end it before it is up. */
  public void startUnlessItDies() {
    try {
      start();
    } catch (IllegalStateException e) {
      assertThat(server.isAlive()).as(e.getMessage()).isFalse();
    }
  }

  /** Sends SIGSTOP. */
  public void freeze() {
    serving = false;
    server.freeze();
  }

  /** Sends SIGCONT. */
  public void thaw() {
    server.thaw();
    serving = true;
  }

  /** Places orders in one transaction, and returns them. */
  public List<Order> place(List<Order> orders) {
    place(Placing.of(orders));
    return orders;
  }

  /** Runs a business transaction, and enters its outcome in the books. */
  public void place(Placing placing) {
    place(placing, Io.patience());
  }

  void place(Placing placing, Duration timeout) {
    boolean committed = false;
    try {
      post("orders", placing, timeout);
      committed = !placing.options().containsKey(Placing.ROLL_BACK);
    } finally {
      books.record(placing.orders(), committed);
    }
  }

  /** The state of a consumer. */
  public ConsumerStatus status(String consumer) {
    return JSON.fromJson(admin(consumer, "status"), ConsumerStatus.class);
  }

  /** A page of a consumer's dead events. */
  public List<FailedEvent> dead(String consumer) {
    return List.of(JSON.fromJson(admin(consumer, "dead"), FailedEvent[].class));
  }

  /** A page of the events that a consumer will try again. */
  public List<FailedEvent> retrying(String consumer) {
    return List.of(JSON.fromJson(admin(consumer, "retrying"), FailedEvent[].class));
  }

  /** Waits until a consumer has this many dead events, and returns them. */
  public List<FailedEvent> awaitDead(String consumer, int count) {
    return Io.await(count + " dead in " + consumer)
        .until(() -> dead(consumer), dead -> dead.size() >= count);
  }

  /** How many of a consumer's events are listed as retrying or dead, up to a page of each. */
  public int failures(String consumer) {
    return retrying(consumer).size() + dead(consumer).size();
  }

  /** Retries a failed event, and says whether it was there. */
  public boolean retry(String consumer, FailedEvent event) {
    return retry(consumer, event.position());
  }

  /** The same by its position. */
  public boolean retry(String consumer, long position) {
    return Boolean.parseBoolean(post("admin/" + consumer + "/retry", position));
  }

  /** Discards a failed event, and says whether it was there. */
  public boolean discard(String consumer, FailedEvent event) {
    return discard(consumer, event.position());
  }

  /** The same by its position. */
  public boolean discard(String consumer, long position) {
    return Boolean.parseBoolean(post("admin/" + consumer + "/discard", position));
  }

  /** Does something with a consumer: {@code pause}, {@code resume} or {@code subscribe}. */
  public String admin(String consumer, String action) {
    return ask(consumer + "/" + action);
  }

  /** Whether the cluster has finished all that it can. */
  public boolean isIdle() {
    return Boolean.parseBoolean(ask("idle"));
  }

  /** Asks for a value, such as {@code clock}. */
  public String ask(String what) {
    return post("admin/" + what, Map.of());
  }

  /** Posts JSON to a resource of the application. */
  public String post(String path, Object body) {
    return post(path, body, Io.patience());
  }

  private String post(String path, Object body, Duration timeout) {
    HttpRequest request =
        HttpRequest.newBuilder(server.uri("/lab/api/" + path))
            .timeout(timeout)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(JSON.toJson(body)))
            .build();
    var response = Io.get(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofString()));
    if (response.statusCode() / 100 != 2) {
      throw new Refusal(name + " answered " + response.statusCode() + ": " + response.body());
    }
    return response.body();
  }

  @Override
  public String toString() {
    return name;
  }
}
