package io.outboxee.it.faults.lab;

import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Placing;
import io.outboxee.it.harness.Io;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * Customers who keep placing orders, each on a node picked at random. Each has keys of its own and
 * waits for its answer, so the orders of a key commit in the order of their ids.
 */
public final class Load implements AutoCloseable {
  private static final Duration GIVES_UP = Duration.ofSeconds(30);

  private final Lab lab;
  private final Shape shape;
  private final Supplier<Optional<Node>> nodes;
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();
  private final Repeater customers;

  /**
   * What the customers do.
   *
   * @param keys how many keys each has
   * @param orders how many orders are in one transaction
   * @param period the least time from one transaction of a customer to the next
   * @param scripts makes the script of each order, and may block to hold the customer back
   */
  public record Shape(
      int customers, int keys, int orders, Duration period, Supplier<String> scripts) {
    /** About 160 orders a second. */
    public static final Shape STEADY = new Shape(4, 16, 2, Duration.ofMillis(50), () -> "");

    /** The same with other scripts. */
    public Shape with(Supplier<String> scripts) {
      return new Shape(customers, keys, orders, period, scripts);
    }
  }

  Load(Lab lab, Shape shape, Supplier<Optional<Node>> nodes) {
    this.nodes = nodes;
    this.lab = lab;
    this.shape = shape;
    customers = new Repeater(lab, shape.customers(), shape.period(), this::place);
  }

  /** Waits until this many more orders have been acknowledged. */
  public void awaitMore(int orders) {
    int goal = lab.books().acknowledged() + orders;
    Io.await(orders + " more orders").until(() -> lab.books().acknowledged() >= goal);
  }

  /** Why transactions have failed. */
  public List<String> failures() {
    return List.copyOf(failures);
  }

  private void place(int customer) {
    List<Order> orders = new ArrayList<>();
    while (orders.size() < shape.orders()) {
      String key = customer + "-" + ThreadLocalRandom.current().nextInt(shape.keys());
      orders.add(lab.order(key, shape.scripts().get()));
    }
    try {
      nodes.get().ifPresent(node -> node.place(Placing.of(orders), GIVES_UP));
    } catch (IllegalStateException e) {
      failures.add(e.getMessage());
    }
  }

  /** Stops the customers, and waits for their last answers. */
  @Override
  public void close() {
    customers.close();
  }
}
