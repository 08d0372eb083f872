package io.outboxee.it.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.streams.client.Clients;
import io.outboxee.it.streams.client.Connection;
import io.outboxee.it.streams.client.EventParser;
import io.outboxee.it.streams.client.Ticks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Prints each figure, and fails if an event goes astray or a target is missed. */
@ParameterizedClass
@EnumSource(ServerKind.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StreamsBench {

  private static final int ROUNDS = Integer.getInteger("bench.rounds", 5);
  private static final int CLIENTS = Integer.getInteger("bench.clients", 500);
  private static final int STREAMS = Integer.getInteger("bench.streams", 10_000);
  private static final int POOL = 10;

  /** With this text, a tick's JSON takes 200 bytes. */
  private static final String TEXT = "x".repeat(170);

  private static final byte[] AT = "\"at\":".getBytes(UTF_8);

  private static Postgres postgres;
  private static App app;

  @AutoClose private final Clients clients = new Clients();
  private final ServerKind kind;

  StreamsBench(ServerKind kind) {
    this.kind = kind;
  }

  @BeforeParameterizedClassInvocation
  static void start(ServerKind kind) {
    postgres = Postgres.start();
    String url = postgres.createDatabase("bench");
    Server server = kind.server().database(url).poolSize(POOL).heap("512m").fullJit().start();
    app = App.deploy(server, "bench", Map.of("outbox.sse.public-topics", "fast,timed,fill,many"));
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void stop() {
    app.server().close();
    postgres.close();
  }

  @Test
  @Order(1)
  void deliversTenTimesAsFastAsTheStockBroadcaster() {
    List<Ticks> stockTicks = Stream.generate(Ticks::inAnyOrder).limit(CLIENTS).toList();
    List<Ticks> ticks = Ticks.many(CLIENTS);
    clients.openAll(app.uri("api/broadcast/stock"), stockTicks);
    clients.openAll(app.stream("fast"), ticks);
    var stock = new Sample();
    var ours = new Sample();
    for (int round = -2; round < ROUNDS; round++) {
      double stockRate = rate(stockTicks, 200, n -> app.broadcast("stock", n, n + 99, TEXT));
      double rate = rate(ticks, 3000, n -> app.publish("fast", n, n + 99, TEXT));
      if (round >= 0) {
        stock.add(stockRate);
        ours.add(rate);
      }
    }
    double ratio = ours.median() / stock.median();
    print("thousand deliveries a second: stock %s, ours %s: %.1f times", stock, ours, ratio);
    assertThat(ratio).isGreaterThanOrEqualTo(10);
  }

  @Test
  @Order(2)
  void fiftyStalledClientsLeaveTheOthersDelayWithinTwiceItsUsual() {
    var delays = new AtomicReference<>(new Sample());
    List<Ticks> ticks = Ticks.many(100);
    Consumer<EventParser> timer =
        event -> delays.get().add((System.nanoTime() - event.number(AT)) / 1e6);
    clients.openAll(app.stream("timed"), ticks.stream().map(timer::andThen).toList());
    var usual = new Sample();
    var beside = new Sample();
    for (int round = -1; round < ROUNDS; round++) {
      List<Consumer<EventParser>> idle = Collections.nCopies(50, event -> {});
      List<Connection> slow = clients.openAll(app.stream("timed,fill"), idle);
      double before = p99(ticks, delays);
      slow.forEach(Connection::stall);
      fillSockets();
      double during = p99(ticks, delays);
      assertThat(app.subscribers("fill")).isEqualTo(50);
      slow.forEach(Connection::close);
      app.publish("fill", 1, 1);
      app.awaitSubscribers("fill", 0);
      if (round >= 0) {
        usual.add(before);
        beside.add(during);
      }
    }
    double ratio = beside.median() / usual.median();
    print("p99 ms: usual %s, with 50 stalled %s: %.2f times", usual, beside, ratio);
    assertThat(ratio).isLessThanOrEqualTo(2);
  }

  @Test
  @Order(3)
  void holdsTenThousandStreamsThatAllReconnectBesideBusinessRequests() {
    List<Ticks> ticks = Ticks.many(STREAMS);
    int few = STREAMS / 100;
    var streams = new ArrayList<>(clients.openAll(app.stream("many"), ticks.subList(0, few)));
    int threadsForFew = app.threads("");
    streams.addAll(clients.openAll(app.stream("many"), ticks.subList(few, STREAMS)));
    app.publish("many", 1, 1, TEXT);
    Ticks.await(ticks, 1);
    int threads = app.threads("");
    print(
        "%s streams: %s MiB of heap; %s threads, %s of them the hub's; %s threads with %s streams",
        STREAMS, app.heap(), threads, app.threads("outbox-stream"), threadsForFew, few);
    var storming = new AtomicBoolean(true);
    Sample calm = business(done -> done < 200);

    streams.forEach(Connection::close);
    for (int n = 2; n <= 21; n++) {
      app.publish("many", n, n, TEXT);
    }
    app.awaitSubscribers("many", 0);
    var requests = CompletableFuture.supplyAsync(() -> business(done -> storming.get()));
    long began = System.nanoTime();
    for (int i = 0; i < STREAMS; i++) {
      String header = OnCluster.after(streams.get(i).lastEventId());
      clients.connect(app.stream("many"), ticks.get(i), header);
    }
    Ticks.await(ticks, 21);
    double seconds = (System.nanoTime() - began) / 1e9;
    storming.set(false);
    Sample storm = requests.join();
    print(
        "all reconnected and caught up in %.1f s; %s business requests, none failed: %s ms,"
            + " otherwise %s; then %s MiB",
        seconds, storm.size(), storm, calm, app.heap());
    assertThat(threads - threadsForFew).as("more threads").isLessThan(STREAMS / 200);
    assertThat(app.server().log()).doesNotContain("OutOfMemoryError");
  }

  /** Sends events by the hundred, and returns the thousands of deliveries a second. */
  private static double rate(List<Ticks> ticks, int events, IntConsumer sendHundredFrom) {
    int before = ticks.get(0).count();
    long began = System.nanoTime();
    for (int n = before + 1; n <= before + events; n += 100) {
      sendHundredFrom.accept(n);
    }
    Ticks.await(ticks, before + events);
    return 1e6 * events * ticks.size() / (System.nanoTime() - began);
  }

  /** Of the milliseconds from a request to its event's arrival, at 100 requests a second. */
  private static double p99(List<Ticks> ticks, AtomicReference<Sample> delays) {
    delays.set(new Sample());
    int before = ticks.get(0).count();
    long began = System.nanoTime();
    for (int i = 1; i <= 200; i++) {
      LockSupport.parkNanos(began + i * 10_000_000L - System.nanoTime());
      app.publish("timed", before + i, before + i, TEXT);
    }
    Ticks.await(ticks, before + 200);
    return delays.get().quantile(0.99);
  }

  /** Sends more than a socket holds, and waits until a client that reads has it all. */
  private void fillSockets() {
    var witness = new Ticks();
    try (Connection reading = clients.connect(app.stream("fill"), witness).awaitOpen()) {
      for (int n = 1; n <= 100; n += 10) {
        app.publish("fill", n, n + 9, "x".repeat(60_000));
      }
      Ticks.await(List.of(witness), 100);
    }
    Io.await("the witness's end")
        .until(
            () -> {
              app.publish("fill", 1, 1);
              return app.subscribers("fill") == 50;
            });
  }

  /** The milliseconds of one transaction after another, each of which needs a pooled connection. */
  private static Sample business(IntPredicate goOn) {
    var millis = new Sample();
    do {
      long began = System.nanoTime();
      app.publish("business", 1, 1, TEXT);
      millis.add((System.nanoTime() - began) / 1e6);
    } while (goOn.test(millis.size()));
    return millis;
  }

  private void print(String format, Object... values) {
    System.out.println(kind + ": " + String.format(Locale.ROOT, format, values));
  }
}
