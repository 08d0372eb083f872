package io.outboxee.contract;

import io.outboxee.internal.engine.Attempt;
import io.outboxee.internal.engine.Route;
import io.outboxee.spi.StoredEvent;
import java.util.List;

/** A consumer's code for tests of the engine. */
public record TestRoute(boolean transactional, boolean batched, Body body) implements Route {

  /** What the consumer does. */
  public interface Body {
    void call(List<Attempt> attempts) throws Exception;
  }

  @Override
  public boolean mayShareCall(StoredEvent first, StoredEvent other) {
    return batched;
  }

  @Override
  public AutoCloseable enter(StoredEvent first) {
    return () -> {};
  }

  @Override
  public void call(List<Attempt> attempts) throws Exception {
    body.call(attempts);
  }
}
