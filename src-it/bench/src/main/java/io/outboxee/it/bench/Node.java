package io.outboxee.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.kagkarlsson.scheduler.Scheduler;
import io.outboxee.it.bench.app.Purchase;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.Wars;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.slf4j.LoggerFactory;
import org.slf4j.simple.SimpleLogger;

/** A server that runs the benchmark's application. See its {@code Commands}. */
final class Node implements AutoCloseable {

  private static final Jsonb JSONB = JsonbBuilder.create();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Server server;

  Node(ServerBuilder builder) {
    this(builder, UnaryOperator.identity());
  }

  Node(ServerBuilder builder, UnaryOperator<WebArchive> additions) {
    server = builder.build().deploy(additions.apply(war())).start();
  }

  void tell(String command, Work work) {
    send(command, work);
  }

  <T> T ask(String command, Work work, Class<T> answer) {
    return JSONB.fromJson(send(command, work), answer);
  }

  /** Repeats a command until it answers true. */
  void await(String command, Work work) {
    Io.await(server + " to answer " + command).until(() -> ask(command, work, Boolean.class));
  }

  /** Records the JVM in a file, until the result is closed. */
  AutoCloseable record(Path file) {
    jcmd(
        file,
        "JFR.start",
        "name=turn",
        "settings=none",
        "+jdk.ExecutionSample#enabled=true",
        "+jdk.ExecutionSample#period=1ms",
        "filename=" + file);
    return () -> jcmd(file, "JFR.stop", "name=turn");
  }

  /** Stops it cleanly, so that no other node has to wait for its leases. */
  @Override
  public void close() {
    try (server) {
      if (server.isAlive()) {
        server.stop();
      }
    }
  }

  private String send(String command, Work work) {
    var request =
        HttpRequest.newBuilder(server.uri("/bench/" + command))
            .header("Content-Type", "application/json")
            .timeout(Duration.ofMinutes(30))
            .POST(HttpRequest.BodyPublishers.ofString(JSONB.toJson(work)))
            .build();
    var response = Io.get(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofString()));
    if (response.statusCode() >= 300) {
      throw new IllegalStateException(
          "%s answered %s with %d; see target/logs. %s"
              .formatted(server, command, response.statusCode(), response.body()));
    }
    return response.body();
  }

  private void jcmd(Path file, String... arguments) {
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
            Long.toString(server.pid()));
    command.command().addAll(List.of(arguments));
    Io.run(
        () -> {
          Files.createDirectories(file.getParent());
          Process process = command.redirectErrorStream(true).start();
          String output = new String(process.getInputStream().readAllBytes(), UTF_8);
          if (process.waitFor() != 0) {
            throw new IllegalStateException(output);
          }
        });
  }

  private static WebArchive war() {
    return Wars.war("bench.war", Purchase.class)
        .addPackage(Work.class.getPackage())
        .addAsResource("simplelogger.properties")
        .addAsLibraries(
            Wars.jarOf(Scheduler.class),
            Wars.jarOf(LoggerFactory.class),
            Wars.jarOf(SimpleLogger.class));
  }
}
