package io.outboxee.it.faults.app;

import io.outboxee.Envelope;
import io.outboxee.Outbox;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.microprofile.config.ConfigProvider;

/** Writes sales and publishes their events, in the caller's transaction. */
@ApplicationScoped
public class Shop {
  @PersistenceContext EntityManager em;
  @Inject Outbox outbox;
  @Inject Sql sql;
  private Function<Order, Object> toEvent;

  /** The setting {@code lab.event} names a class to publish in place of {@link Order}. */
  @PostConstruct
  void chooseEvent() {
    toEvent =
        ConfigProvider.getConfig()
            .getOptionalValue("lab.event", Class.class)
            .<Function<Order, Object>>map(type -> order -> create(type, order))
            .orElse(order -> order);
  }

  /** Places one order. */
  public void place(Order order) throws SQLException {
    place(Placing.of(List.of(order)));
  }

  /** Writes the first sale through JPA and the rest through JDBC, so that both share the commit. */
  public void place(Placing placing) throws SQLException {
    List<Order> orders = placing.orders();
    em.persist(new Sale(orders.get(0)));
    if (orders.size() > 1) {
      sql.insert("sale (id, orderKey)", orders.subList(1, orders.size()), Order::key);
    }
    String padding = "x".repeat(Integer.parseInt(placing.option(Placing.PADDING).orElse("0")));
    for (Order order : orders) {
      Object event = toEvent.apply(new Order(order.id(), order.key(), order.script(), padding));
      Envelope envelope =
          Envelope.of(event)
              .headers(
                  placing.option(Placing.HEADER).map(text -> Map.of("h", text)).orElse(Map.of()));
      envelope = placing.option(Placing.TOPIC).map(envelope::topic).orElse(envelope);
      envelope =
          placing
              .option(Placing.DELAY)
              .map(delay -> Instant.now().plus(Duration.parse(delay)))
              .map(envelope::deliverAt)
              .orElse(envelope);
      boolean givesId = placing.option(Placing.GIVE_ID).isPresent();
      outbox.publish(givesId ? envelope.id("order-" + order.id()) : envelope);
    }
  }

  private static Object create(Class<?> type, Order order) {
    try {
      return type.getMethod("of", Order.class).invoke(null, order);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
