package io.outboxee.test.simulation;

import io.outboxee.EventSearch;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.OutboxAdmin;
import io.outboxee.contract.StoreFixture.Transaction;
import io.outboxee.spi.store.StoreException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * One run: a stormy time of publishing, deploying and failing, then a calm one in which everything
 * must come right, with an operator seeing to the dead events.
 */
final class Simulation {

  private static final int MOVES = 60;
  private static final int MOST_ROUNDS = 300;

  private final World world;
  private final Random random;
  private final Ledger ledger;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Open> open = new ArrayList<>();
  private final Set<Role> deployed = EnumSet.noneOf(Role.class);
  private final Map<Published.Nature, Double> natures = new EnumMap<>(Published.Nature.class);
  private final int keys;
  private boolean upgrading;
  private int serial;

  private record Open(Node node, Transaction transaction, List<Published> events) {}

  Simulation(long seed, Sabotage sabotage, Function<LongSupplier, Database> databases) {
    world = new World(seed, sabotage, databases);
    random = world.random;
    ledger = world.ledger;
    keys = 1 + random.nextInt(random.nextBoolean() ? 6 : 60);
    natures.put(Published.Nature.SLOW, world.sometimes(0.03));
    natures.put(Published.Nature.FAILS_TWICE, world.sometimes(random.nextInt(8) == 0 ? 1 : 0.2));
    natures.put(Published.Nature.FAILS_UNTIL_REPAIRED, world.sometimes(0.05));
    natures.put(Published.Nature.KILLS_ITS_NODE, random.nextInt(6) == 0 ? 0.015 : 0);
  }

  List<String> trace() {
    return ledger.trace();
  }

  Map<String, Long> counts() {
    return world.counts;
  }

  /** Returns the first violation of a guarantee. */
  Optional<String> run() {
    try (Database closed = world.database) {
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        nodes.add(start());
      }
      for (int move = 0; move < MOVES && ledger.violation().isEmpty(); move++) {
        move();
        world.timeline.runFor(random.nextLong(random.nextInt(5) == 0 ? 800 : 30));
      }
      settle();
    } catch (RuntimeException e) {
      var text = new StringWriter();
      e.printStackTrace(new PrintWriter(text));
      ledger.require(false, text::toString);
    }
    return ledger.violation();
  }

  private Node start() {
    var node =
        new Node(world, "node-" + ++serial, upgrading && (world.calm || random.nextInt(5) > 0));
    world.happens("starts", node + (node.isNew ? " (new)" : " (old)"));
    node.engine.deliver();
    return node;
  }

  private void move() {
    int index = random.nextInt(nodes.size());
    Node node = nodes.get(index);
    int choice = random.nextInt(100);
    if (node.dead) {
      nodes.set(index, start());
    } else if (choice < 70) {
      publish(node);
    } else if (choice < 85 && !open.isEmpty()) {
      end(open.remove(random.nextInt(open.size())));
    } else if (choice < 92) {
      redeploy(index);
    } else if (choice < 97) {
      ignoringFaults(() -> operate(node.engine.admin()));
    } else if (choice == 97) {
      world.happens("outages", "");
      world.databaseDownUntil = world.timeline.now() + random.nextLong(2 * World.LEASE);
    } else {
      upgrading = true;
    }
  }

  private void redeploy(int index) {
    int change = random.nextInt(3);
    if (change > 0) {
      world.happens("clean stops", nodes.get(index));
      nodes.remove(index).engine.stop();
    }
    if (nodes.isEmpty() || (change < 2 && nodes.size() < 4)) {
      nodes.add(start());
    }
  }

  private void publish(Node node) {
    var transaction = new Open(node, world.database.begin(), new ArrayList<>());
    ignoringFaults(
        () -> {
          for (int count = 1 + random.nextInt(random.nextInt(6) == 0 ? 10 : 2);
              count > 0;
              count--) {
            Published event = newEvent(node);
            transaction.transaction().run(() -> node.engine.stage(event.staged()));
            deployed.addAll(Role.inVersion(node.isNew));
            ledger.published(event, transaction.events());
            transaction.events().add(event);
          }
          List<Published> committed = ledger.committed();
          if (!committed.isEmpty() && random.nextInt(10) == 0) {
            Published repeat = committed.get(random.nextInt(committed.size()));
            transaction.transaction().run(() -> node.engine.stage(repeat.staged()));
          }
        });
    if (random.nextInt(5) == 0) {
      world.count("slow commits", 1);
      open.add(transaction);
    } else {
      end(transaction);
    }
  }

  private Published newEvent(Node node) {
    Published.Nature nature =
        natures.keySet().stream()
            .filter(each -> world.rolls(natures.get(each)))
            .findFirst()
            .orElse(Published.Nature.PLAIN);
    return new Published(
        "e" + ++serial,
        "k" + random.nextInt(keys),
        node.isNew && random.nextBoolean() ? Published.NEW : Published.OLD,
        nature,
        random.nextInt(20) == 0 ? world.timeline.now() + 1 + random.nextLong(3000) : 0);
  }

  private void end(Open transaction) {
    if (transaction.node().dead || random.nextInt(10) == 0) {
      transaction.transaction().rollback();
      return;
    }
    for (Published event : transaction.events()) {
      event.committed = true;
      event.owedTo = EnumSet.copyOf(deployed);
    }
    world.count("events", transaction.events().size());
    ledger.note("commits " + transaction.events());
    transaction.transaction().commit();
  }

  private void operate(OutboxAdmin admin) {
    Role role = random.nextBoolean() ? Role.MAIL : Role.BOOKS;
    switch (random.nextInt(4)) {
      case 0 -> admin.pause(role.name());
      case 1 -> admin.resume(role.name());
      case 2 -> eraseOne(admin);
      default -> admin.find(Failures.dead(role.name()), 1).forEach(dead -> act(admin, role, dead));
    }
  }

  /** No consumer needs to get it any more, but all others keep their order while nodes forget. */
  private void eraseOne(OutboxAdmin admin) {
    List<Published> committed = ledger.committed();
    if (!committed.isEmpty()) {
      Published event = committed.get(Math.max(0, committed.size() - 1 - random.nextInt(10)));
      EnumSet.allOf(Role.class).forEach(role -> ledger.operatorActs(role, event, true));
      world.count("erasures", admin.erase(EventSearch.all().id(event.id)));
    }
  }

  private void act(OutboxAdmin admin, Role role, FailedEvent dead) {
    // A discard whose reply is lost would leave the ledger in doubt.
    boolean discards = world.calm && random.nextBoolean();
    ledger.operatorActs(role, ledger.event(dead.event().id()), discards);
    boolean done =
        discards
            ? admin.discard(role.name(), dead.position())
            : admin.retry(role.name(), dead.position());
    ledger.require(done || !world.calm, () -> "The operator could not act on " + dead.event().id());
  }

  private void settle() {
    world.calm = true;
    world.databaseDownUntil = 0;
    open.forEach(this::end);
    for (Node node : nodes) {
      if (upgrading && !node.isNew && !node.dead) {
        node.engine.stop();
        node.dead = true;
      }
    }
    world.timeline.runFor(3000);
    awaitQuiet();
    ledger.requireFinished(
        Role.AUDIT, withAdmin(admin -> admin.find(Failures.dead(Role.AUDIT.name()), 1000)));
    for (Role role : deployed) {
      withAdmin(
          admin -> {
            admin.resume(role.name());
            return true;
          });
    }
    awaitQuiet();
    Map<Role, List<FailedEvent>> dead = new EnumMap<>(Role.class);
    deployed.forEach(
        role -> dead.put(role, withAdmin(admin -> admin.find(Failures.dead(role.name()), 1000))));
    dead.forEach(ledger::requireFinished);
    world.repaired = true;
    dead.forEach(
        (role, events) -> events.forEach(event -> act(nodes.get(0).engine.admin(), role, event)));
    world.count("dead events", dead.values().stream().mapToLong(List::size).sum());
    awaitQuiet();
    deployed.forEach(role -> ledger.requireFinished(role, List.of()));
  }

  /** Restarts the nodes that die, as an orchestrator would, until nothing is left to do. */
  private void awaitQuiet() {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      if (withAdmin(admin -> admin.awaitIdle(Duration.ZERO))
          && nodes.stream().noneMatch(node -> node.dead)) {
        return;
      }
      world.timeline.runFor(World.LEASE / 2);
    }
    ledger.require(false, () -> "It never came to rest: " + withAdmin(OutboxAdmin::status));
  }

  private <T> T withAdmin(Function<OutboxAdmin, T> call) {
    while (true) {
      nodes.replaceAll(node -> node.dead ? start() : node);
      try {
        return call.apply(nodes.get(0).engine.admin());
      } catch (StoreException e) {
        ledger.note("the operator tries again: " + e.getMessage());
      }
    }
  }

  private void ignoringFaults(Runnable work) {
    try {
      work.run();
    } catch (StoreException e) {
      ledger.note("refused: " + e.getMessage());
    } catch (IllegalArgumentException e) {
      ledger.require(deployed.isEmpty(), e::toString);
    }
  }
}
