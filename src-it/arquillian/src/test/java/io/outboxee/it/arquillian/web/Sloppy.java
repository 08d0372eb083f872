package io.outboxee.it.arquillian.web;

import io.outboxee.ContextPropagator;
import io.outboxee.Durable;
import io.outboxee.EventSearch;
import io.outboxee.OutboxAdmin;
import io.outboxee.it.arquillian.ejb.Books;
import io.outboxee.it.arquillian.lib.Seen;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.transaction.UserTransaction;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.naming.InitialContext;

/** Code that leaves a mess on its thread, and correct code that runs on that thread next. */
@ApplicationScoped
public class Sloppy implements ContextPropagator {

  /** With this header, the propagator begins a transaction and forgets it. */
  public static final String BEGIN = "begin";

  public enum Job {
    BEGIN_AND_THROW,
    BEGIN_AND_RETURN,
    BEGIN_AND_DOOM,
    LOCAL_AND_THROW,
    LOCAL_AND_RETURN,
    SHORTEN_TIMEOUT,
    INTERRUPT,
    SWAP_LOADER,
    BE_ERASED_AND_THROW,
    WRITE_IN_SERVICE,
    WRITE_SLOWLY_IN_SERVICE,
    WRITE_IN_AUTO_COMMIT
  }

  public record Chore(String ref, Job job) {}

  public record Booking(String ref) {}

  @Inject Seen seen;
  @Inject Service service;
  @Inject OutboxAdmin admin;

  /** One call at a time, so that each runs on the thread of the one before. */
  @Durable(value = "chores", concurrency = 1, maxAttempts = 1)
  void chore(@Observes Chore chore) throws Exception {
    Thread thread = Thread.currentThread();
    seen.add("interrupted", chore.ref(), thread.isInterrupted());
    seen.add("loader", chore.ref(), thread.getContextClassLoader());
    String mess = "mess " + chore.ref();
    switch (chore.job()) {
      case BEGIN_AND_THROW, BEGIN_AND_RETURN, BEGIN_AND_DOOM -> begin(chore.job(), mess);
      case LOCAL_AND_THROW, LOCAL_AND_RETURN -> insert(mess, true);
      case SHORTEN_TIMEOUT -> transaction().setTransactionTimeout(1);
      case INTERRUPT -> thread.interrupt();
      case SWAP_LOADER -> thread.setContextClassLoader(new URLClassLoader(new URL[0], null));
      case BE_ERASED_AND_THROW -> admin.erase(EventSearch.all().key(chore.ref()));
      case WRITE_IN_SERVICE -> service.write(chore.ref(), 0);
      case WRITE_SLOWLY_IN_SERVICE -> service.write(chore.ref(), 2500);
      case WRITE_IN_AUTO_COMMIT -> insert(chore.ref(), false);
    }
    if (chore.job().name().endsWith("THROW")) {
      throw new IllegalArgumentException("No such account");
    }
  }

  @Durable(value = "bookings", maxAttempts = 1)
  @Transactional
  public void book(@Observes Booking booking, Books books) {
    books.write(booking.ref());
  }

  @Override
  public Map<String, String> capture() {
    return Map.of();
  }

  @Override
  public AutoCloseable restore(Map<String, String> headers) {
    try {
      if (headers.containsKey(BEGIN)) {
        transaction().begin();
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    return () -> {};
  }

  @Override
  public boolean mayShareBatch(Map<String, String> first, Map<String, String> other) {
    return true;
  }

  private static void begin(Job job, String note) throws Exception {
    transaction().begin();
    insert(note, false);
    if (job == Job.BEGIN_AND_DOOM) {
      transaction().setRollbackOnly();
    }
  }

  /** Inserts through plain JDBC, and neither commits nor rolls back. */
  private static void insert(String note, boolean local) throws Exception {
    try (Connection connection = Consumers.dataSource().getConnection()) {
      if (local) {
        connection.setAutoCommit(false);
      }
      insert(connection, note);
    }
  }

  public static void insert(Connection connection, String note) throws Exception {
    try (PreparedStatement insert =
        connection.prepareStatement("insert into entry values (?, ?)")) {
      insert.setString(1, UUID.randomUUID().toString());
      insert.setString(2, note);
      insert.executeUpdate();
    }
  }

  private static UserTransaction transaction() throws Exception {
    return InitialContext.doLookup("java:comp/UserTransaction");
  }

  @ApplicationScoped
  public static class Service {

    @Inject Books books;

    /** Works for a time, which a transaction timeout of one second would cut short. */
    @Transactional
    public void write(String note, long millis) throws InterruptedException {
      new CountDownLatch(1).await(millis, TimeUnit.MILLISECONDS);
      books.write(note);
    }
  }
}
