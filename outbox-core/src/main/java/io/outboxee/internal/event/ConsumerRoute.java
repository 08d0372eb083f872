package io.outboxee.internal.event;

import io.outboxee.ContextPropagator;
import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.consumer.Route;
import io.outboxee.spi.StoredEvent;
import io.outboxee.support.reflect.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls the methods of one consumer that match an event. Together they are one delivery. */
final class ConsumerRoute implements Route {

  private final List<Target> targets;
  private final Function<StoredEvent, Object> reader;
  private final List<ContextPropagator> propagators;
  private final boolean transactional;
  private final boolean batches;
  private volatile @Nullable ClassLoader goodLoader;

  ConsumerRoute(
      List<Target> targets,
      Function<StoredEvent, Object> reader,
      List<ContextPropagator> propagators) {
    this.targets = targets;
    this.reader = reader;
    this.propagators = propagators;
    this.transactional = targets.stream().anyMatch(Target::transactional);
    this.batches = targets.stream().allMatch(Target::batch);
  }

  @Override
  public boolean transactional() {
    return transactional;
  }

  @Override
  public boolean takesBatches() {
    return batches;
  }

  @Override
  public boolean mayShareCall(StoredEvent first, StoredEvent other) {
    return batches
        && propagators.stream().allMatch(it -> it.mayShareBatch(first.headers(), other.headers()));
  }

  @Override
  public AutoCloseable enter(StoredEvent first) throws Exception {
    AutoCloseable entered = enterLoader();
    for (ContextPropagator propagator : propagators) {
      try {
        entered = nest(entered, propagator.restore(first.headers()));
      } catch (RuntimeException | Error failure) {
        try (AutoCloseable outer = entered) {
          throw failure;
        }
      }
    }
    return entered;
  }

  @Override
  public void call(List<Attempt> attempts) throws Exception {
    List<Object> events = new ArrayList<>(attempts.size());
    for (Attempt attempt : attempts) {
      events.add(reader.apply(attempt.event()));
    }
    for (Target target : targets) {
      Object argument = target.batch() ? new EventBatch(events, attempts) : events.get(0);
      target.code().handle(argument, attempts.get(0));
    }
  }

  /**
   * Keeps the server's context class loader if it sees the consumer, since it also offers the
   * server's providers. In an EAR it may be that of another module.
   */
  private AutoCloseable enterLoader() {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    if (before == null || !before.equals(goodLoader)) {
      Class<?> owner = targets.get(0).owner();
      if (Types.sees(before, owner)) {
        goodLoader = before;
      } else {
        thread.setContextClassLoader(owner.getClassLoader());
      }
    }
    return () -> thread.setContextClassLoader(before);
  }

  private static AutoCloseable nest(AutoCloseable outer, AutoCloseable inner) {
    return () -> {
      try (outer;
          inner) {
        // Both are closed, the inner one first, whichever of them throws.
      }
    };
  }
}
