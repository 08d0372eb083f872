package io.outboxee.it.upgrade;

import io.outboxee.it.upgrade.app.Consumers;
import io.outboxee.it.upgrade.app.Order;
import io.outboxee.it.upgrade.app.ShopEvent.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Place orders one transaction after another, over enough keys to reach every node's share. */
final class Customers {
  private static final int KEYS = 37;
  private static final List<Shape> SHAPES =
      List.of(Shape.PLAIN, Shape.VALUES, Shape.NESTED, Shape.BEAN);

  private final List<Long> acknowledged = new ArrayList<>();
  private long lastNumber;
  private boolean refused;

  /** The orders of the next transaction. */
  Order[] next() {
    return SHAPES.stream().map(this::order).toArray(Order[]::new);
  }

  /** Runs a transaction on a node that may refuse it. */
  void visit(Node node) {
    Order[] orders = next();
    try {
      node.place(orders);
      Stream.of(orders).map(Order::number).forEach(acknowledged::add);
    } catch (Node.Refusal refusal) {
      refused = true;
    }
  }

  /** The numbers of the orders that a {@link #visit} has placed with no error. */
  List<Long> acknowledged() {
    return List.copyOf(acknowledged);
  }

  boolean wereRefused() {
    return refused;
  }

  private Order order(Shape shape) {
    lastNumber++;
    return Order.of(lastNumber, Consumers.ORDERS, "kundé " + lastNumber % KEYS).shaped(shape);
  }
}
