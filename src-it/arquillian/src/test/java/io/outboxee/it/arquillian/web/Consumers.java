package io.outboxee.it.arquillian.web;

import io.outboxee.Batch;
import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.EventKey;
import io.outboxee.EventType;
import io.outboxee.PermanentFailure;
import io.outboxee.it.arquillian.ejb.Books;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.lib.Seen;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import javax.naming.InitialContext;
import javax.sql.DataSource;

/** Consumers that are methods of a CDI bean. */
@ApplicationScoped
public class Consumers {

  public static final int READERS = 8;

  public record Step(@EventKey String ref, int number) {}

  public record Item(String ref, int number) {}

  public record Doomed(@EventKey String ref, boolean permanent) {}

  public record Slow(String ref) {}

  public record Query(String ref) {}

  public record Ordinary(String ref) {}

  @EventType(topic = "parcels")
  public sealed interface Parcel {
    @EventKey
    String ref();
  }

  public record Packed(String ref) implements Parcel {}

  public record Shipped(String ref, Instant at) implements Parcel {}

  private final CyclicBarrier readers = new CyclicBarrier(READERS);

  @Inject Seen seen;
  @Inject Books books;
  @Inject Tenant tenant;

  @Durable("receipt")
  void receipt(@Observes OrderPlaced order, Delivery delivery, Tenant injected) {
    seen.add("receipt", order.orderId(), order);
    seen.add("delivery", order.orderId(), delivery);
    seen.add("tenant", order.orderId(), injected.name());
  }

  @Durable("book")
  @Transactional
  public void book(@Observes OrderPlaced order, Delivery delivery) {
    books.write("booked " + order.orderId());
    seen.add("book", order.orderId(), delivery.attempt());
    if (order.total().signum() < 0 && delivery.attempt() < 3) {
      throw new IllegalStateException("Not yet");
    }
  }

  @Durable(value = "exports", topics = "export")
  void export(@Observes(during = TransactionPhase.AFTER_SUCCESS) OrderPlaced order) {
    seen.add("exports", order.orderId(), order);
  }

  void inline(@Observes OrderPlaced order) {
    seen.add("inline", order.orderId(), Thread.currentThread());
  }

  void ordinary(@ObservesAsync Ordinary event) {
    seen.add("ordinary", event.ref(), event);
  }

  @Durable("steps")
  void step(@Observes Step step, Delivery delivery) {
    if (step.number() == 7 && delivery.attempt() == 1) {
      throw new IllegalStateException("Once");
    }
    seen.add("steps", step.ref(), step.number());
  }

  @Durable("batches")
  void batch(@Observes Batch<Item> items) {
    if (items.stream().anyMatch(item -> item.number() < 0)) {
      throw new PermanentFailure("A negative item");
    }
    for (int i = 0; i < items.size(); i++) {
      String owner = items.delivery(i).headers().getOrDefault("tenant", "nobody");
      seen.add("batches", items.get(i).ref(), owner + " in the context of " + tenant.name());
    }
    seen.add("sizes", items.get(0).ref(), items.size());
  }

  @Durable(value = "doomed", maxAttempts = 2)
  void doomed(@Observes Doomed event, Delivery delivery) throws IOException {
    seen.add("doomed", event.ref(), delivery.attempt());
    throw new IOException("Refused", event.permanent() ? new PermanentFailure("For good") : null);
  }

  @Durable("hanging")
  void hang(@Observes Slow event, Delivery delivery) throws InterruptedException {
    if (delivery.attempt() == 1) {
      new CountDownLatch(1).await();
    }
    seen.add("hanging", event.ref(), delivery.attempt());
  }

  @Durable("parcels")
  void packed(@Observes Packed parcel) {
    seen.add("parcels", parcel.ref(), "packed");
  }

  @Durable("parcels")
  void shipped(@Observes Shipped parcel) {
    seen.add("parcels", parcel.ref(), "shipped");
  }

  @Durable("tracking")
  void track(@Observes Parcel parcel) {
    seen.add("tracking", parcel.ref(), parcel);
  }

  @Durable(value = "readers", concurrency = READERS)
  void read(@Observes Query query) throws Exception {
    try (Connection connection = dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("select 1");
      readers.await(1, TimeUnit.MINUTES);
    }
    seen.add("readers", query.ref(), Thread.currentThread());
    seen.add("module", query.ref(), InitialContext.doLookup("java:module/ModuleName"));
  }

  public static DataSource dataSource() throws Exception {
    return InitialContext.doLookup("jdbc/app");
  }
}
