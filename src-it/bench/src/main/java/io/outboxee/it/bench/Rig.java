package io.outboxee.it.bench;

import io.outboxee.it.bench.app.Consumer;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.bench.app.Work.Contestant;
import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.ServerKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** One database and one server, which all contestants share. */
final class Rig implements AutoCloseable {

  /** Enough for eight publishers and all of db-scheduler's threads. */
  private static final int POOL = 80;

  final Options options;
  final Report report;
  final Database database;

  /** The rates of plain publishing by the size of the events, which the wide cases refer to. */
  final Map<Integer, Figure> plain = new HashMap<>();

  private final ServerKind kind;
  private final int bytes;
  private final int keys;
  private final List<Figure> starts = new ArrayList<>();
  private Node node;
  private boolean warm;
  private int runs;

  /** A contestant in a row. */
  record Side(String label, Play play) {}

  /** What a contestant does in its turn. */
  interface Play {
    Sample take(Turn turn);
  }

  Rig(ServerKind kind, Options options, Report report) {
    this(kind, options, report, UnaryOperator.identity());
    report.server(
        "%s on %s, seed %d: about %d bytes, %d keys, scale %s; %d cores, Java %s; db-scheduler: %s"
            .formatted(
                kind,
                database.kind(),
                options.seed(),
                bytes,
                keys,
                options.scale(),
                Runtime.getRuntime().availableProcessors(),
                Runtime.version().feature(),
                options.peer()));
  }

  private Rig(ServerKind kind, Options options, Report report, UnaryOperator<WebArchive> changes) {
    this.kind = kind;
    this.options = options;
    this.report = report;
    database = Database.start(options);
    var random = new SplittableRandom(options.seed());
    bytes = random.nextInt(232, 281);
    keys = random.nextInt(5_000, 20_000);
    node = new Node(server(), changes);
    noteStart("creating the schema");
  }

  /** Another database and server like these, whose application is changed. */
  Rig twin(UnaryOperator<WebArchive> changes) {
    return new Rig(kind, options, report, changes);
  }

  Node node() {
    return node;
  }

  ServerBuilder server() {
    return kind.server()
        .database(database.url())
        .poolSize(POOL)
        .fullJit()
        .heap("1g")
        .jvmOptions("-XX:+ExitOnOutOfMemoryError")
        // With the default of a second, a short turn would time only the wait for its last retry.
        .property("outbox.consumer.failing.retry.initial-delay", "PT0.01S");
  }

  void restart(String why, ServerBuilder next) {
    restart(why, next, UnaryOperator.identity());
  }

  void restart(String why, ServerBuilder next, UnaryOperator<WebArchive> additions) {
    node.close();
    node = new Node(next, additions);
    warm = false;
    noteStart(why);
  }

  /** For each start so far, the time from {@code Startup} until a consumer had an event. */
  List<Figure> starts() {
    return starts;
  }

  /** The usual work, as a new run: eight threads, one event in each transaction. */
  Work work(Contestant contestant, List<Consumer> consumers) {
    var work = new Work();
    work.contestant = contestant;
    work.consumers = consumers;
    work.run = ++runs;
    work.seed = options.seed();
    work.peer = options.peer();
    work.peerLocks = database.kind() != DatabaseKind.MARIADB;
    work.bytes = bytes;
    work.keys = keys;
    return work;
  }

  Work work(Consumer consumer) {
    return work(Contestant.OUTBOX, List.of(consumer));
  }

  /** Gives the JIT compiler these contestants' code, once after each start. */
  void warmUp(Contestant... contestants) {
    if (!warm) {
      untilCompiled(
          options.warmup(),
          () -> {
            for (Contestant contestant : contestants) {
              var turn = new Turn(this, "warm-up", Turn.WARM_UP);
              turn.sustain(work(contestant, List.of(Consumer.OBSERVER)), 4_000);
            }
          });
    }
    warm = true;
  }

  /**
   * Repeats a load for at most so many seconds, until the JIT compiler takes under a tenth of a
   * core. Before that a turn would time the compiler, which on a small machine competes with it.
   */
  private void untilCompiled(double seconds, Runnable load) {
    long end = System.currentTimeMillis() + (long) (seconds * 1000);
    boolean compiling;
    do {
      long begunAt = System.currentTimeMillis();
      long compiled = compileMillis();
      load.run();
      compiling = (compileMillis() - compiled) * 10 > System.currentTimeMillis() - begunAt;
    } while (compiling && System.currentTimeMillis() < end);
  }

  private long compileMillis() {
    return node.ask("compile-millis", new Work(), Long.class);
  }

  int rounds(int usual) {
    return options.rounds().orElse(usual);
  }

  /** Warms the sides up, then gives each a turn in every round, and reports their figures. */
  List<Figure> compare(String unit, int rounds, List<Side> sides) {
    untilCompiled(
        options.warmup() / 10,
        () -> sides.forEach(side -> side.play().take(new Turn(this, side.label(), Turn.WARM_UP))));
    return interleave(unit, rounds, sides);
  }

  /** Like {@link #compare}, for sides that are warm. Each round begins with another side. */
  List<Figure> interleave(String unit, int rounds, List<Side> sides) {
    List<Figure> figures =
        sides.stream().map(side -> new Figure(side.label(), unit, new ArrayList<>())).toList();
    for (int round = 1; round <= rounds; round++) {
      for (int place = 0; place < sides.size(); place++) {
        int index = (place + round - 1) % sides.size();
        Side side = sides.get(index);
        figures.get(index).samples().add(side.play().take(new Turn(this, side.label(), round)));
      }
    }
    figures.forEach(report::figure);
    return figures;
  }

  Path recording(String label, int round) {
    String name = String.join("-", kind.name(), report.row(), label, Integer.toString(round));
    return Path.of(
            "target", "bench", name.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-") + ".jfr")
        .toAbsolutePath();
  }

  @Override
  public void close() {
    try (database) {
      node.close();
    }
  }

  private void noteStart(String why) {
    double millis = Turn.await(new Work(), 1, List.of(node)).medianDelayMillis();
    starts.add(Figure.of(why, Figure.TIME, Sample.of(millis)));
  }
}
