package io.outboxee.sse.internal.hub;

import io.outboxee.sse.StreamEvent;
import java.lang.System.Logger.Level;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Hands events to a listener in this process. It never comes back, so no failure ends it. */
record ListenerOutlet(Predicate<StreamEvent> filter, Consumer<StreamEvent> listener)
    implements Outlet {

  private static final System.Logger LOG = System.getLogger(ListenerOutlet.class.getName());

  @Override
  public void open(Subscriber subscriber) {}

  @Override
  public boolean flush(Unsent unsent) {
    for (Unsent.Entry next; (next = unsent.take()) != null; ) {
      if (next.item() instanceof StreamEvent event) {
        call(event);
      }
    }
    return true;
  }

  @Override
  public void close() {}

  private void call(StreamEvent event) {
    try {
      if (event.topic().isEmpty() || filter.test(event)) {
        listener.accept(event);
      }
    } catch (RuntimeException | Error e) {
      LOG.log(Level.WARNING, "A stream's listener failed on " + event + ". It goes on.", e);
    }
  }
}
