package io.outboxee.test.simulation;

import io.outboxee.contract.StoreFixture.Transaction;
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

  private final Map<Transaction, Call> open = new LinkedHashMap<>();

  /** A call as the engine began it: before a freeze, and before receipts thinned its batch out. */
  private static final class Call {
    final long lease;
    int size;

    /** What its transaction writes. */
    final List<Runnable> effects = new ArrayList<>();

    Call(long lease, int size) {
      this.lease = lease;
      this.size = size;
    }
  }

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
    open.keySet().forEach(Transaction::rollback);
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
        role.transactional ? open.get(world.database.current()) : new Call(lease, attempts.size());
    long under = call.lease;
    List<Published> events = new ArrayList<>();
    for (Attempt attempt : attempts) {
      Published event = world.ledger.event(attempt.id());
      world.ledger.begun(role, event, attempt.attempt(), under, events);
      events.add(event);
    }
    world.count("deliveries", events.size());
    if (role.transactional) {
      call.effects.add(() -> events.forEach(event -> world.ledger.finished(role, event, under)));
    }
    disturb();
    for (Published event : role == Role.AUDIT ? List.<Published>of() : events) {
      behave(role, event, call.size == 1);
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
          case FAILS_TWICE ->
              world.ledger.failures(role, event) < 2
                  && (world.ledger.maxAttempts > 2 || !world.repaired);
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
    send();
    T reply = call.call();
    receive();
    return reply;
  }

  private void send() {
    disturb();
    if (world.isDatabaseDown() || world.rolls(world.errorRate)) {
      throw new Fault("The request was lost");
    }
  }

  private void receive() {
    disturb();
    if (world.rolls(world.errorRate)) {
      world.count("lost replies", 1);
      throw new Fault("The reply was lost");
    }
  }

  @Override
  public void stage(Staged event, Runnable afterCommit) {
    world.database.store().stage(event, afterCommit);
  }

  @Override
  public void flush() {
    world.database.store().flush();
  }

  @Override
  public void transact(Work work) throws Exception {
    var call = new Call(lease, 0);
    try {
      world
          .database
          .store()
          .transact(
              receipts -> {
                open.put(world.database.current(), call);
                work.run(faulty(Receipts.class, world.sabotaged(receipts)));
                send();
              });
    } finally {
      open.values().remove(call);
    }
    call.effects.forEach(Runnable::run);
    receive();
  }

  @Override
  public Session session() {
    return operatorSession();
  }

  @Override
  public OperatorSession operatorSession() {
    Session session = world.database.store().operatorSession();
    return proxy(
        OperatorSession.class,
        (self, method, arguments) -> {
          Object result = invoke(session, method, arguments);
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
        case "take" -> open.get(world.database.current()).size = ((List<?>) arguments[0]).size();
        default -> {}
      }
      Object result =
          target instanceof Receipts
              ? method.invoke(target, arguments)
              : world.database.outsideTransaction(() -> method.invoke(target, arguments));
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
