package io.outboxee.contract;

import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.consumer.Route;
import io.outboxee.spi.StoredEvent;
import java.util.List;
import java.util.function.Consumer;

/** A consumer's code for tests of the engine. */
public record TestRoute(
    boolean transactional, boolean batched, Consumer<StoredEvent> entering, Body body)
    implements Route {

  public TestRoute(boolean transactional, boolean batched, Body body) {
    this(transactional, batched, first -> {}, body);
  }

  /** What the consumer does. */
  public interface Body {
    void call(List<Attempt> attempts) throws Exception;
  }

  @Override
  public boolean takesBatches() {
    return batched;
  }

  @Override
  public boolean mayShareCall(StoredEvent first, StoredEvent other) {
    return batched;
  }

  @Override
  public AutoCloseable enter(StoredEvent first) {
    entering.accept(first);
    return () -> {};
  }

  @Override
  public void call(List<Attempt> attempts) throws Exception {
    body.call(attempts);
  }
}
