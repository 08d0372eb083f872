package io.outboxee.it.faults.app.parts;

import io.outboxee.Outbox;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Shop;
import io.outboxee.it.faults.app.Sql;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.microprofile.config.ConfigProvider;

/**
 * Places orders while the application is undeployed, and afterwards. Beans may be gone by then, so
 * it reports through files of its own: {@code <id>.waiting}, and then {@code <id>.ended}, which
 * holds {@link #COMMITTED} or the failure.
 */
@Path("latecomers")
@ApplicationScoped
public class Latecomers {
  /** The outcome of a transaction whose commit returned normally. */
  public static final String COMMITTED = "committed";

  private final String folder = ConfigProvider.getConfig().getValue("lab.folder", String.class);
  private final List<Order> farewells = new CopyOnWriteArrayList<>();

  @Resource ManagedThreadFactory threads;
  @Resource UserTransaction transaction;
  @Inject Outbox outbox;
  @Inject Shop shop;
  @Inject Sql sql;

  private interface Work {
    void run() throws Exception;
  }

  /** Starts a background job that writes a sale, and publishes once a gate is open. */
  @POST
  @Path("publish-after/{gate}")
  public void publishAfter(@PathParam("gate") String gate, Order order) {
    inBackground(
        order,
        () -> {
          sql.insert("sale (id, orderKey)", List.of(order), Order::key);
          await(gate, order);
          outbox.publish(order);
        });
  }

  /** Starts a background job that writes a sale, publishes, and commits once a gate is open. */
  @POST
  @Path("commit-after/{gate}")
  public void commitAfter(@PathParam("gate") String gate, Order order) {
    inBackground(
        order,
        () -> {
          sql.insert("sale (id, orderKey)", List.of(order), Order::key);
          outbox.publish(order);
          await(gate, order);
        });
  }

  /** Has an observer of {@code Shutdown} place an order. */
  @POST
  @Path("at-shutdown")
  public void atShutdown(Order order) {
    farewells.add(order);
  }

  void shutDown(@Observes Shutdown shutdown) {
    farewells.forEach(order -> transact(order, () -> shop.place(order)));
  }

  private void inBackground(Order order, Work work) {
    threads.newThread(() -> transact(order, work)).start();
  }

  private void transact(Order order, Work work) {
    String outcome = COMMITTED;
    try {
      transaction.begin();
      work.run();
      transaction.commit();
    } catch (Exception | LinkageError failure) {
      outcome = failure.toString();
      rollBack();
    } finally {
      report(order.id() + ".ended", outcome);
    }
  }

  private void rollBack() {
    try {
      if (transaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
        transaction.rollback();
      }
    } catch (SystemException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Goes on waiting when the server interrupts the application's threads. */
  private void await(String gate, Order order) {
    report(order.id() + ".waiting", gate);
    while (Thread.interrupted() || !Files.exists(java.nio.file.Path.of(folder, gate))) {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  private void report(String file, String text) {
    try {
      Files.writeString(java.nio.file.Path.of(folder, file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
