package io.outboxee.test.simulation;

import io.outboxee.contract.TestRoute;
import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.Staged;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.Receipts;
import io.outboxee.spi.store.Session;
import io.outboxee.spi.store.Store;
import io.outboxee.support.EngineSettings;
import io.outboxee.test.internal.MemoryTransaction;
import io.outboxee.test.internal.Timeline;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** One server: the real engine, whose every contact with the store or a consumer may go wrong. */
final class Node implements Store {

  final boolean isNew;
  final Engine engine;
  boolean dead;

  private final World world;
  private final String name;
  private final Timeline.Threads threads;
  private long lease;

  private final Map<MemoryTransaction, Call> open = new LinkedHashMap<>();

  /** A call as the engine began it: before a freeze, and before receipts thinned its batch out. */
  private record Call(long lease, int size) {}

  Node(World world, String name, boolean isNew) {
    this.world = world;
    this.name = name;
    this.isNew = isNew;
    this.threads = world.timeline.newThreads();
    List<ConsumerSpec> consumers = Role.inVersion(isNew).stream().map(this::consumer).toList();
    this.engine = new Engine(this, EngineSettings.read(world.settings), threads, name, consumers);
  }

  void crash() {
    world.happens("crashes", name);
    dead = true;
    threads.kill();
    open.keySet().forEach(MemoryTransaction::rollback);
  }

  private ConsumerSpec consumer(Role role) {
    var route =
        new TestRoute(role.transactional, role.batched, attempts -> consume(role, attempts));
    return new ConsumerSpec(
        role.registration(isNew),
        ConsumerSettings.read(world.settings),
        event -> {
          if (!isNew && event.kind().equals(Published.NEW)) {
            throw World.UNREADABLE;
          }
          return route;
        });
  }

  private void consume(Role role, List<Attempt> attempts) {
    requireAlive();
    Call call =
        role.transactional ? open.get(world.store.current()) : new Call(lease, attempts.size());
    long under = call.lease();
    List<Published> events = new ArrayList<>();
    for (Attempt attempt : attempts) {
      Published event = world.ledger.event(attempt.id());
      world.ledger.begun(role, event, attempt.attempt(), under, events);
      events.add(event);
    }
    world.count("deliveries", events.size());
    if (role.transactional) {
      world
          .store
          .current()
          .write(() -> events.forEach(event -> world.ledger.finished(role, event, under)));
    }
    disturb();
    for (Published event : role == Role.AUDIT ? List.<Published>of() : events) {
      behave(role, event, call.size() == 1);
    }
    requireAlive();
    if (!role.transactional) {
      events.forEach(event -> world.ledger.finished(role, event, under));
    }
  }

  private void behave(Role role, Published event, boolean single) {
    boolean fails =
        switch (event.nature) {
          case PLAIN -> false;
          case SLOW -> {
            world.holdUp(world.random.nextLong(2 * World.LEASE));
            yield false;
          }
          case FAILS_TWICE -> world.ledger.failures(role, event) < 2;
          case FAILS_UNTIL_REPAIRED -> !world.repaired;
          case KILLS_ITS_NODE -> {
            if (role == Role.MAIL && !world.repaired) {
              crash();
            }
            yield false;
          }
        };
    if (fails) {
      if (single) {
        world.ledger.failed(role, event);
      }
      throw new Fault("The consumer failed");
    }
  }

  /** A point at which the node may die, freeze or just be slow. */
  private void disturb() {
    requireAlive();
    if (world.rolls(world.crashRate)) {
      crash();
    } else if (world.rolls(world.freezeRate)) {
      long millis = world.random.nextLong(3 * World.LEASE);
      world.happens("freezes", name + " for " + millis);
      threads.stall(millis);
      world.holdUp(millis);
    } else if (world.rolls(world.delayRate)) {
      world.holdUp(world.random.nextLong(60));
    }
    requireAlive();
  }

  private void requireAlive() {
    if (dead) {
      throw new Fault("The node is dead");
    }
  }

  /** A request that may be lost on its way, or whose reply may be. */
  private <T> T request(Callable<T> call) throws Exception {
    disturb();
    if (world.isDatabaseDown() || world.rolls(world.errorRate)) {
      throw new Fault("The request was lost");
    }
    T reply = call.call();
    disturb();
    if (world.rolls(world.errorRate)) {
      world.count("lost replies", 1);
      throw new Fault("The reply was lost");
    }
    return reply;
  }

  @Override
  public void stage(Staged event, Runnable afterCommit) {
    world.store.stage(event, afterCommit);
  }

  @Override
  public void flush() {
    world.store.flush();
  }

  @Override
  public void transact(Work work) throws Exception {
    MemoryTransaction transaction = world.store.begin();
    open.put(transaction, new Call(lease, 0));
    try {
      transaction.run(() -> work.run(faulty(Receipts.class, world.sabotaged(transaction))));
      request(
          () -> {
            transaction.commit();
            return null;
          });
    } finally {
      transaction.rollback();
      open.remove(transaction);
    }
  }

  @Override
  public Session session() {
    return operatorSession();
  }

  @Override
  public OperatorSession operatorSession() {
    Session session = world.store.operatorSession();
    return proxy(
        OperatorSession.class,
        (self, method, arguments) -> {
          Object result = method.invoke(session, arguments);
          return method.getReturnType().isInterface()
              ? faulty(method.getReturnType(), result)
              : result;
        });
  }

  private <T> T faulty(Class<T> type, Object target) {
    return proxy(
        type, (self, method, arguments) -> request(() -> invoke(target, method, arguments)));
  }

  private Object invoke(Object target, Method method, Object[] arguments) throws Exception {
    try {
      switch (method.getName()) {
        case "join" -> {
          lease = (Long) arguments[0];
          world.leases.add(lease);
        }
        case "leave" -> world.leases.remove((Long) arguments[0]);
        case "take" ->
            open.compute(
                world.store.current(),
                (key, call) -> new Call(call.lease(), ((List<?>) arguments[0]).size()));
        default -> {}
      }
      Object result = method.invoke(target, arguments);
      return world.afterStoreCall(method.getName(), result);
    } catch (InvocationTargetException e) {
      throw (Exception) e.getCause();
    }
  }

  private static <T> T proxy(Class<T> type, java.lang.reflect.InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Node.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Override
  public String toString() {
    return name;
  }
}
