package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.consumers.Book.BOOK;
import static io.outboxee.it.faults.app.consumers.Mail.MAIL;
import static io.outboxee.it.faults.lab.App.ALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.app.Script.Step;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Load;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.Repeater;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.harness.Io;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Everything at once, for long. A shorter run has fewer events and faults in proportion. */
@Slow
class SoakIT {
  private static final long FULL_SECONDS = 600;
  private static final long SECONDS = Long.getLong("soak.seconds", FULL_SECONDS);
  private static final long SEED = Long.getLong("soak.seed", 1);
  private static final int EVENTS = (int) (200_000 * SECONDS / FULL_SECONDS);
  private static final int FAULTS =
      (int) Math.max(Fault.values().length, 30 * SECONDS / FULL_SECONDS);

  /** Four customers with 10 orders every 100 ms: a fifth more than the goal needs. */
  private static final Load.Shape LOAD =
      new Load.Shape(4, 500, 10, Duration.ofMillis(100), () -> "");

  private static final String NEVER = "never";

  private enum Fault {
    KILL,
    FREEZE,
    KILL_DATABASE
  }

  @Row("Soak")
  @Test
  void theLedgerBalancesThroughKillsFreezesAndDatabaseRestarts(Lab lab) throws Exception {
    App app = App.FULL.shortLease().quickRetries().set("outbox.retry.max-attempts", 3);
    List<Node> nodes = lab.cluster(3, app);
    for (int client = 0; client < 3; client++) {
      lab.books().include(lab.stream());
    }
    var scripts = new Random(SEED);
    var random = new Random(SEED);

    try (var operator =
        new Repeater(lab, ALL.size(), Duration.ofMillis(500), i -> tend(lab, ALL.get(i)))) {
      try (Load load = lab.load(LOAD.with(() -> script(scripts)))) {
        Instant start = Instant.now();
        List<Fault> schedule = schedule(random);
        for (int i = 0; i < FAULTS; i++) {
          load.awaitMore(100);
          sleepUntil(
              start.plusMillis((long) (1000 * SECONDS * (i + random.nextDouble()) / FAULTS)));
          strike(lab, schedule.get(i), nodes.get(random.nextInt(nodes.size())), random);
        }
        sleepUntil(start.plusSeconds(SECONDS));
        while (lab.books().acknowledged() < EVENTS) {
          load.awaitMore(100);
        }
      }
      Map<String, List<Long>> hopeless = new HashMap<>();
      for (String consumer : ALL) {
        List<Long> ids = lab.books().salesWith(Step.NEED.in(consumer, NEVER));
        ids.forEach(id -> lab.books().excuse(consumer, id));
        hopeless.put(consumer, ids);
      }
      lab.assertBalanced(ALL);
      hopeless.forEach((consumer, ids) -> awaitTries(lab, consumer, ids));
    }
    System.out.printf(
        "Soak with seed %d: %d events, %d faults%n", SEED, lab.books().sales().size(), FAULTS);
  }

  /** Orders that always fail are excused from finishing, and not from arriving. */
  private static void awaitTries(Lab lab, String consumer, List<Long> hopeless) {
    Set<Long> untried = new HashSet<>(hopeless);
    assertThat(untried).isNotEmpty();
    Io.await(consumer + " to try each order that always fails")
        .untilAsserted(
            () -> {
              lab.journal().of(consumer).forEach(call -> untried.remove(call.id()));
              assertThat(untried).isEmpty();
            });
  }

  private static List<Fault> schedule(Random random) {
    List<Fault> faults = new ArrayList<>();
    for (int i = 0; i < FAULTS; i++) {
      faults.add(Fault.values()[i % Fault.values().length]);
    }
    Collections.shuffle(faults, random);
    return faults;
  }

  private static void strike(Lab lab, Fault fault, Node node, Random random) throws Exception {
    long millis = random.nextLong(2 * App.SHORT_LEASE.toMillis());
    System.out.printf("%tT %s (%s, %d ms)%n", System.currentTimeMillis(), fault, node, millis);
    switch (fault) {
      case KILL -> {
        node.kill();
        node.start();
      }
      case FREEZE -> {
        node.freeze();
        Thread.sleep(App.SHORT_LEASE.toMillis() / 2 + millis);
        node.thaw();
      }
      case KILL_DATABASE -> {
        lab.databaseToHarm().server().kill();
        Thread.sleep(millis / 2);
        lab.database().server().restart();
      }
    }
  }

  /** For each consumer of single events; for those of batches, in one order of ten. */
  private static String script(Random random) {
    int roll = random.nextInt(100);
    List<String> consumers = random.nextInt(10) == 0 ? ALL : List.of(MAIL, BOOK);
    Function<String, String> step;
    if (roll < 80) {
      return "";
    } else if (roll < 90) {
      step = consumer -> Step.FAIL.in(consumer, 1);
    } else if (roll < 95) {
      step = consumer -> Step.NEED.in(consumer, NEVER);
    } else {
      step = consumer -> Step.SLEEP.in(consumer, 50);
    }
    return consumers.stream().map(step).collect(Collectors.joining());
  }

  /** Discards the dead events that always fail, and retries those that a fault has killed. */
  private static void tend(Lab lab, String consumer) {
    try {
      lab.anyServing().orElseThrow().admin(consumer, "tend");
    } catch (IllegalStateException e) {
      System.getLogger("operator").log(Level.DEBUG, "A fault is under way", e);
    }
  }

  private static void sleepUntil(Instant time) throws InterruptedException {
    Thread.sleep(Math.max(0, Duration.between(Instant.now(), time).toMillis()));
  }
}
