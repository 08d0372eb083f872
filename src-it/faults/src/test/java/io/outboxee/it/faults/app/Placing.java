package io.outboxee.it.faults.app;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A business transaction: it writes a sale and publishes an event for each order.
 *
 * @param options each with its argument, which some ignore
 */
public record Placing(List<Order> orders, Map<String, String> options) {
  /** Roll back in place of the commit. */
  public static final String ROLL_BACK = "roll-back";

  /** Wait at this gate when the events are written and only the commit is left. */
  public static final String HOLD = "hold";

  /** Give each event its order's id. */
  public static final String GIVE_ID = "give-id";

  /** Add this many characters to each payload. */
  public static final String PADDING = "padding";

  /** Publish to this topic. */
  public static final String TOPIC = "topic";

  /** Deliver the events only after this duration. */
  public static final String DELAY = "delay";

  /** Add a header with this value. */
  public static final String HEADER = "header";

  /** A transaction that just commits. */
  public static Placing of(List<Order> orders) {
    return new Placing(orders, Map.of());
  }

  /** Adds an option. */
  public Placing with(String option, Object argument) {
    var more = new HashMap<>(options);
    more.put(option, argument.toString());
    return new Placing(orders, more);
  }

  /** Adds an option that has no argument. */
  public Placing with(String option) {
    return with(option, "");
  }

  Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }
}
