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
  public void add(Item item, String restOfId) {
    if (item instanceof StreamEvent event) {
      try {
        if (event.topic().isEmpty() || filter.test(event)) {
          listener.accept(event);
        }
      } catch (RuntimeException e) {
        LOG.log(Level.WARNING, "A stream's listener failed on " + event + ". It goes on.", e);
      }
    }
  }

  @Override
  public boolean flush() {
    return true;
  }

  @Override
  public void close() {}
}
