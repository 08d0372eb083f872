package io.outboxee.it.bench.app;

import io.outboxee.EventKey;
import io.outboxee.EventType;
import java.io.Serializable;

/**
 * The event.
 *
 * @param run the {@link Work} that it belongs to
 * @param number its place in that run, from 0 with no holes
 * @param begunAt {@link System#nanoTime} before its transaction began
 */
@EventType(name = "bench.sale", topic = Sale.TOPIC)
public record Sale(@EventKey String key, int run, int number, long begunAt, String text)
    implements Serializable {

  public static final String TOPIC = "sales";

  /** About how many bytes of its JSON are not its text. */
  public static final int FRAME = 75;

  long id() {
    return (long) run << Integer.SIZE | number;
  }
}
