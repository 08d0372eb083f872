package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Book.BOOK;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.faults.lab.App.ALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Outbox;
import io.outboxee.it.faults.app.Call;
import io.outboxee.it.faults.app.Call.Phase;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Script.Step;
import io.outboxee.it.faults.app.consumers.Book;
import io.outboxee.it.faults.app.consumers.Mail;
import io.outboxee.it.faults.app.consumers.Stock;
import io.outboxee.it.faults.app.parts.Bystander;
import io.outboxee.it.faults.app.parts.Latecomers;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Books;
import io.outboxee.it.faults.lab.Jvm;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Load;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnBothServers;
import io.outboxee.it.faults.lab.Proxy;
import io.outboxee.it.faults.lab.Repeater;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.faults.lab.StreamClient;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.ServerKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Nodes come, go, die and freeze. */
class NodesIT {
  /** A statement from each kind of work. A node is frozen when the database has just run it. */
  private static final List<String> STEPS =
      List.of(
          "insert into outbox_staged",
          "select id from outbox_head",
          "insert into outbox_log",
          "into outbox_receipt",
          "insert into effect (",
          Stock.COLUMNS,
          "delivered = delivered +",
          "insert into outbox_parked",
          "update outbox_node");

  @Row("W1")
  @Slow
  @Test
  void nodesThatJoinAndLeaveAllTakePartAndRepeatNothing(Lab lab) {
    List<Node> first = lab.cluster(2, App.FULL);
    try (Load load = lab.load()) {
      lab.awaitShares(ALL, first);
      List<Node> later = lab.cluster(2, App.FULL);
      lab.awaitShares(ALL, later);
      for (Node node : first) {
        node.stop();
        load.awaitMore(200);
      }
      lab.together(first, Node::start);
      lab.awaitShares(ALL, first);
      lab.together(later, Node::undeploy);
      load.awaitMore(200);
    }

    lab.assertBalancedWithNoRepeat(ALL);
  }

  @Row("W2")
  @OnBothServers
  void aKilledOwnerIsReplacedWithinItsLeaseAndEffectsHappenOnce(ServerKind kind, Lab lab) {
    App app = App.of(Mail.class, Book.class).shortLease();
    List<String> consumers = List.of(MAIL, BOOK);
    Node owner = lab.node(kind).deploy(app);
    String before = Step.WAIT.in(MAIL, "mail") + Step.WAIT.in(BOOK, "before");
    String after = Step.EFFECT.in(BOOK) + Step.WAIT.in(BOOK, "after");
    List<Order> running = owner.place(List.of(lab.order("a", before), lab.order("b", after)));
    owner.place(List.of(lab.order("a", ""), lab.order("b", "")));
    List<String> gates = List.of("mail", "before", "after");
    gates.forEach(lab::awaitAt);
    Node heir = lab.node(Lab.other(kind)).deploy(app);
    lab.awaitDone(consumers, heir.place(lab.orders(100, "c", 100)));

    long killedAt = System.currentTimeMillis();
    owner.kill();
    gates.forEach(lab::open);

    lab.assertBalanced(consumers);
    for (Order order : running) {
      List<Call> attempts = lab.journal().attempts(BOOK, order.id());
      assertThat(attempts).extracting(Call::node).containsExactly(owner.name(), heir.name());
      assertThat(Duration.ofMillis(attempts.get(1).time() - killedAt))
          .isLessThanOrEqualTo(App.SHORT_LEASE.plusSeconds(2));
    }
  }

  @Row("W3")
  @Slow
  @OnBothServers
  void aNodeFrozenAtAnyStepStopsNoOtherKeyAndRepeatsNoWrite(ServerKind kind, Lab lab) {
    App app = App.FULL.shortLease().quickRetries();
    Node other = lab.node(Lab.other(kind)).deploy(app);
    Proxy proxy = Proxy.start(lab);
    Node frozen = lab.node(kind, proxy::route).deploy(app);
    lab.books().include(lab.stream());
    var count = new AtomicInteger();
    Supplier<String> scripts = () -> count.incrementAndGet() % 20 == 0 ? Step.FAIL.in(BOOK, 1) : "";

    try (Load load = lab.load(Load.Shape.STEADY.with(scripts))) {
      for (String step : STEPS) {
        lab.awaitShares(ALL, List.of(frozen));
        Proxy.Trap trap = proxy.trap(Proxy.Holds.REPLY, step).await();
        frozen.freeze();
        trap.release();
        lab.awaitDone(ALL, other.place(lab.orders(100, "during " + step, 100)));
        frozen.thaw();
      }
      lab.awaitShares(ALL, List.of(frozen));
    }

    lab.assertBalanced(ALL);
  }

  @Row("W4")
  @Test
  void aCallThatRunsForThreeLeasesRunsOnce(Lab lab) {
    List<Node> nodes = lab.cluster(2, App.of(Mail.class, Book.class).shortLease());
    long millis = App.SHORT_LEASE.multipliedBy(3).toMillis();
    String script = Step.SLEEP.in(MAIL, millis) + Step.SLEEP.in(BOOK, millis);

    List<Order> slow =
        nodes.get(0).place(IntStream.range(0, 6).mapToObj(i -> lab.order("" + i, script)).toList());

    lab.assertBalancedWithNoRepeat(List.of(MAIL, BOOK));
    for (String consumer : List.of(MAIL, BOOK)) {
      assertThat(lab.journal().of(consumer, Phase.BEGUN)).hasSameSizeAs(slow);
    }
  }

  @Row("W9")
  @Slow
  @Test
  void twinsWithClocksTenMinutesApartShareNoLease(Lab lab) {
    Node late = lab.node(ServerKind.LIBERTY, server -> withClock(server, "-300"));
    Node early = lab.node(ServerKind.WILDFLY, server -> withClock(server, "+300"));
    List<Node> nodes = List.of(late, early);
    lab.together(nodes, node -> node.deploy(App.FULL.shortLease()));
    long lateClock = Long.parseLong(late.ask("clock"));
    assertThat(Duration.ofMillis(Long.parseLong(early.ask("clock")) - lateClock))
        .as("the distance of the clocks; it needs libfaketime")
        .isGreaterThanOrEqualTo(Duration.ofMinutes(10));

    try (Load load = lab.load()) {
      lab.awaitShares(ALL, nodes);
      // They share a host name. In containers they would share the process id too.
      lab.database().execute("update outbox_node set name = '1@twin'");
      Io.await("three leases")
          .during(App.SHORT_LEASE.multipliedBy(3))
          .until(() -> lab.database().count("outbox_node") == 2);

      lab.awaitShares(ALL, nodes);
    }

    lab.assertBalancedWithNoRepeat(ALL);
    assertThat(nodes).allSatisfy(node -> assertThat(node.log()).doesNotContain("lost its lease"));
  }

  @Row("W10")
  @Slow
  @OnBothServers
  void twentyRedeploymentsLeakNoThreadAndNoClassLoader(ServerKind kind, Lab lab) {
    Node node = lab.node(kind, server -> server.jvmOptions("-XX:SoftRefLRUPolicyMSPerMB=0"));
    Runnable visit = deployBystander(lab, node);
    visit.run();
    node.deploy(App.FULL);
    // WildFly itself keeps an application that is undeployed during one of its REST requests.
    Node publisher = lab.node(kind).deploy(App.FULL.set("outbox.workers.enabled", false));
    StreamClient stream = lab.streamFrom(node);
    lab.books().include(stream);
    var jvm = new Jvm(node.server().pid());

    try (Load load = lab.loadOn(publisher);
        var keepingThreads = new Repeater(lab, 1, Duration.ofSeconds(15), each -> visit.run())) {
      for (int round = 0; round < 20; round++) {
        int seen = stream.ids().size();
        Io.await("the stream to flow").until(() -> stream.ids().size() > seen + 50);
        node.deploy(App.FULL);
      }
    }
    lab.assertBalancedWithNoRepeat(ALL);
    Io.await("the stream to connect to each deployment").until(() -> stream.connections() > 20);
    assertThat(jvm.threadsOfTheOutbox()).isNotEmpty();
    assertThat(jvm.copiesOf(Outbox.class)).isPositive();

    node.undeploy();
    assertThat(jvm.threadsOfTheOutbox()).isEmpty();
    deployBystander(lab, node);
    Io.await("the class loaders to go")
        .untilAsserted(
            () -> {
              visit.run();
              assertThat(jvm.copiesOf(Outbox.class)).isZero();
            });
  }

  @Row("W13")
  @Slow
  @OnBothServers
  void publishingOnANodeWhileItIsUndeployedLosesNothing(ServerKind kind, Lab lab) {
    App app = App.FULL.and(Latecomers.class);
    Node node = lab.node(kind, UnaryOperator.identity()).deploy(app);

    try (Load load = lab.loadOn(node)) {
      undeployDuringBackgroundJobs(lab, node);
      for (int round = 0; round < 10; round++) {
        node.deploy(app);
        load.awaitMore(100);
      }
      assertThat(load.failures()).as("requests that met an undeployment").isNotEmpty();
    }

    lab.assertBalancedWithNoRepeat(ALL);
  }

  /**
   * Some transactions end while the outbox is stopping, which a running call draws out, and some
   * when the application is gone. The ledger holds each sale that they leave to its event.
   */
  private static void undeployDuringBackgroundJobs(Lab lab, Node node) {
    List<Order> whileStopping = startBackgroundJobs(lab, node, "stopping");
    List<Order> afterwards = startBackgroundJobs(lab, node, "gone");
    Order farewell = lab.order("farewell", "");
    node.post("latecomers/at-shutdown", farewell);
    node.place(List.of(lab.order("running", Step.WAIT.in(MAIL, "call"))));
    lab.awaitAt("call");

    CompletableFuture<Void> undeployment = lab.meanwhile(node::undeploy);
    assertThat(outcome(lab, farewell)).isEqualTo(Latecomers.COMMITTED);
    lab.open("stopping");
    assertThat(whileStopping.stream().map(order -> outcome(lab, order)))
        .containsOnly(Latecomers.COMMITTED);
    lab.open("call");
    undeployment.join();
    lab.open("gone");

    List<Order> committed = new ArrayList<>(whileStopping);
    committed.add(farewell);
    afterwards.stream()
        .filter(order -> outcome(lab, order).equals(Latecomers.COMMITTED))
        .forEach(committed::add);
    assertThat(lab.books().sales()).containsAll(Books.ids(committed));
  }

  private static List<Order> startBackgroundJobs(Lab lab, Node node, String gate) {
    return Stream.of("publish-after/" + gate, "commit-after/" + gate)
        .map(
            job -> {
              Order order = lab.order(job, "");
              node.post("latecomers/" + job, order);
              lab.awaitReport(order.id() + ".waiting");
              return order;
            })
        .toList();
  }

  private static String outcome(Lab lab, Order order) {
    return lab.awaitReport(order.id() + ".ended");
  }

  /** Returns what has each of the server's request threads serve it. */
  private static Runnable deployBystander(Lab lab, Node node) {
    node.server()
        .deploy(ShrinkWrap.create(WebArchive.class, "other.war").addClass(Bystander.class));
    return () ->
        lab.together(
            Collections.nCopies(Bystander.REQUESTS, node.server().uri("/other/")),
            uri -> Io.run(() -> uri.toURL().openStream().close()));
  }

  private static ServerBuilder withClock(ServerBuilder server, String offset) {
    return server
        .environment("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1")
        .environment("FAKETIME", offset)
        .environment("FAKETIME_DONT_FAKE_MONOTONIC", "1")
        .environment("FAKETIME_FORCE_MONOTONIC_FIX", "0");
  }
}
