package io.outboxee.it.faults.lab;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.app.Call.Phase;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.lab.Ledger.Violation;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.ServerKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionTimeoutException;

/** What one row works with: an empty database, nodes, orders, gates and the books. */
public final class Lab {
  private static final int VIOLATIONS_SHOWN = 20;

  private final Stage stage;
  private final Path folder;
  private final Journal journal;
  private final Books books;
  private final List<Node> nodes = new CopyOnWriteArrayList<>();
  private final Deque<AutoCloseable> things = new ArrayDeque<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong lastId = new AtomicLong();
  private final List<String> figures = new CopyOnWriteArrayList<>();
  private boolean spoiled;

  Lab(Stage stage, Path folder) {
    this.stage = stage;
    this.folder = folder;
    Io.delete(folder);
    journal = new Journal(folder.resolve("journal"));
    books = new Books(stage.database, journal);
    stage.database.reset();
  }

  public Database database() {
    return stage.database;
  }

  /** The database, for a row that harms it. The next row gets a new one, and new servers. */
  public Database databaseToHarm() {
    spoiled = true;
    return stage.database;
  }

  public Journal journal() {
    return journal;
  }

  public Books books() {
    return books;
  }

  /** The kind that makes a mixed cluster with this one. */
  public static ServerKind other(ServerKind kind) {
    return kind == ServerKind.LIBERTY ? ServerKind.WILDFLY : ServerKind.LIBERTY;
  }

  /** A running server with no application yet. */
  public Node node(ServerKind kind) {
    return add(stage.take(kind));
  }

  /** Like {@link #node(ServerKind)}, with a configuration of its own. */
  public Node node(ServerKind kind, UnaryOperator<ServerBuilder> changes) {
    return add(stage.start(kind, changes));
  }

  /** Nodes that run an application, with Liberty and WildFly in turn. */
  public List<Node> cluster(int size, App app) {
    return cluster(size, app, this::node);
  }

  /** Like {@link #cluster(int, App)}, on nodes from this source. */
  public List<Node> cluster(int size, App app, Function<ServerKind, Node> source) {
    return nodes(size, kind -> source.apply(kind).deploy(app));
  }

  /** Nodes from a source, with Liberty and WildFly in turn. */
  public List<Node> nodes(int size, Function<ServerKind, Node> source) {
    return collect(
        IntStream.range(0, size).boxed().toList(),
        number -> source.apply(ServerKind.values()[number % 2]));
  }

  /** One of the nodes that should answer now, if there is any. */
  public Optional<Node> anyServing() {
    List<Node> serving = nodes.stream().filter(Node::isServing).toList();
    return serving.isEmpty()
        ? Optional.empty()
        : Optional.of(serving.get(ThreadLocalRandom.current().nextInt(serving.size())));
  }

  /** A new order. */
  public Order order(String key, String script) {
    return new Order(lastId.incrementAndGet(), key, script, "");
  }

  /** New orders, spread over keys that begin with a prefix. */
  public List<Order> orders(int count, String prefix, int keys) {
    return IntStream.range(0, count).mapToObj(i -> order(prefix + i % keys, "")).toList();
  }

  /** Places many orders, 500 in a transaction. */
  public void placeMany(Node node, int count, String prefix, int keys) {
    placeMany(node, count, i -> order(prefix + i % keys, ""));
  }

  /** Places the orders that a function makes of the numbers from 0, 500 in a transaction. */
  public void placeMany(Node node, int count, IntFunction<Order> orders) {
    for (int first = 0; first < count; first += 500) {
      node.place(IntStream.range(first, Math.min(count, first + 500)).mapToObj(orders).toList());
    }
  }

  /** Places orders, and returns how long it was from the request until a consumer had done all. */
  public long millisToDeliver(Node node, String consumer, List<Order> orders) {
    long sentAt = System.currentTimeMillis();
    awaitDone(List.of(consumer), node.place(orders));
    return System.currentTimeMillis() - sentAt;
  }

  /** Lets a fault or a measurement last for a time. To wait for an outcome, use a condition. */
  public static void letPass(Duration time) {
    Io.run(() -> Thread.sleep(time.toMillis()));
  }

  /** Watches a number for a time, and returns the highest that it saw. */
  public long mostWithin(Duration time, LongSupplier number) {
    var most = new LongAccumulator(Math::max, 0);
    try (var watch =
        new Repeater(
            this, 1, Duration.ofMillis(200), thread -> most.accumulate(number.getAsLong()))) {
      letPass(time);
    }
    return most.get();
  }

  /** Has a figure printed under the row's verdict, whether it passes or not. */
  public void measured(String format, Object... values) {
    figures.add(String.format(Locale.ROOT, format, values));
  }

  List<String> figures() {
    return figures;
  }

  /** The kind of server that the row has used, or {@code mixed}. */
  String servers() {
    var kinds = nodes.stream().map(node -> node.server().kind()).distinct().toList();
    return kinds.size() == 1 ? kinds.get(0).name().toLowerCase(Locale.ROOT) : "mixed";
  }

  /** Starts a light, steady load on whichever nodes serve. */
  public Load load() {
    return load(Load.Shape.STEADY);
  }

  /** Starts a load. */
  public Load load(Load.Shape shape) {
    return closing(new Load(this, shape, this::anyServing));
  }

  /** Starts steady customers who use one node only. */
  public Load loadOn(Node node) {
    return closing(new Load(this, Load.Shape.STEADY, () -> Optional.of(node)));
  }

  /** Starts a stream's client at the present end of the log. */
  public StreamClient stream() {
    return closing(new StreamClient(this, this::anyServing));
  }

  /** Like {@link #stream}, for a client of one node only. */
  public StreamClient streamFrom(Node node) {
    return closing(new StreamClient(this, () -> Optional.of(node).filter(Node::isServing)));
  }

  /** Shuts a gate again. */
  public void shut(String gate) {
    Io.delete(folder.resolve(gate));
  }

  /** Opens a gate. */
  public void open(String gate) {
    Io.write(folder.resolve(gate), "");
  }

  /** Waits until a thread of the application stands at a gate. */
  public void awaitAt(String gate) {
    awaitReport(gate + ".reached");
  }

  /** Waits until the application has written a file to the row's folder, and returns its text. */
  public String awaitReport(String name) {
    Path file = folder.resolve(name);
    return Io.await("the application to write " + name)
        .until(() -> Files.exists(file) ? Io.read(file) : "", text -> !text.isEmpty());
  }

  /** Waits until the code of these consumers has returned normally for these orders. */
  public void awaitDone(List<String> consumers, List<Order> orders) {
    for (String consumer : consumers) {
      Io.await(consumer + " to finish " + orders.size() + " orders")
          .until(() -> journal.hasDone(consumer, Books.ids(orders)));
    }
  }

  /** Waits until each of these nodes has run each of these consumers once more. */
  public void awaitShares(List<String> consumers, List<Node> nodes) {
    for (String consumer : consumers) {
      int seen = journal.of(consumer).size();
      for (Node node : nodes) {
        Io.await(node + " to run " + consumer)
            .until(
                () ->
                    journal.of(consumer).stream()
                        .skip(seen)
                        .anyMatch(
                            call ->
                                call.phase() == Phase.BEGUN && call.node().equals(node.name())));
      }
    }
  }

  /** Waits for the work to end, and checks the ledger. A crash may have repeated plain effects. */
  public void assertBalanced(List<String> consumers) {
    assertBalanced(consumers, false);
  }

  /** Like {@link #assertBalanced}, where nothing has happened that excuses any repeat. */
  public void assertBalancedWithNoRepeat(List<String> consumers) {
    assertBalanced(consumers, true);
  }

  private void assertBalanced(List<String> consumers, boolean once) {
    try {
      Io.await("the cluster to be idle")
          .ignoreException(Node.Refusal.class)
          .until(() -> anyServing().orElseThrow().isIdle() && owesNothing(consumers));
    } catch (ConditionTimeoutException e) {
      assertNone(books.check(consumers, once));
      throw e;
    }
    assertNone(books.check(consumers, once));
    assertThat(database().server().log()).doesNotContainIgnoringCase("deadlock");
  }

  private boolean owesNothing(List<String> consumers) {
    return books.check(consumers, false).stream()
        .noneMatch(each -> each.kind() == Ledger.Kind.LOST);
  }

  private static void assertNone(List<Violation> violations) {
    Map<String, Long> counts =
        violations.stream().collect(groupingBy(it -> it.account() + " " + it.kind(), counting()));
    assertThat(violations.stream().limit(VIOLATIONS_SHOWN))
        .as("the first of the violations %s", counts)
        .isEmpty();
  }

  /** Does something on another thread. */
  public CompletableFuture<Void> meanwhile(Runnable work) {
    return CompletableFuture.runAsync(work, threads);
  }

  /** Does something for each item, all at once, and waits for the end. */
  public <T> void together(List<T> items, java.util.function.Consumer<T> work) {
    collect(
        items,
        item -> {
          work.accept(item);
          return item;
        });
  }

  private <T, R> List<R> collect(List<T> items, Function<T, R> work) {
    var results =
        items.stream()
            .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
            .toList();
    CompletableFuture.allOf(results.toArray(CompletableFuture[]::new)).join();
    return results.stream().map(CompletableFuture::join).toList();
  }

  /** Closes a thing when the row ends. */
  public synchronized <T extends AutoCloseable> T closing(T thing) {
    things.push(thing);
    return thing;
  }

  /** Ends the row, and says whether the next may use the same stage. */
  boolean end(boolean passed) {
    boolean reusable = passed && !spoiled;
    try {
      if (!passed) {
        nodes.stream().map(Node::server).filter(Server::isAlive).forEach(Server::dumpThreads);
      }
      if (!reusable) {
        stage.close();
      }
      things.forEach(thing -> Io.run(thing::close));
      if (reusable) {
        together(nodes, node -> stage.release(node.server()));
      }
      return reusable;
    } finally {
      threads.shutdownNow();
    }
  }

  private Node add(Server server) {
    var node = new Node(stage.nameOf(server), server, books, folder);
    nodes.add(node);
    return node;
  }
}
