package io.outboxee.jpa.internal.jdbc;

import io.outboxee.contract.StoreFixture;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import javax.sql.DataSource;

/** As much of a server's JTA as the store uses, on one plain connection for each transaction. */
public final class LocalTransactions implements TransactionSynchronizationRegistry, NewTransaction {

  private final Callable<Connection> connections;
  private final ThreadLocal<Local> current = new ThreadLocal<>();
  private final Queue<Connection> idle = new ConcurrentLinkedQueue<>();

  public LocalTransactions(Callable<Connection> connections) {
    this.connections = connections;
  }

  /** Gives the transaction's connection inside one, and a new one outside. */
  public DataSource dataSource() {
    return proxy(
        DataSource.class,
        (self, method, arguments) ->
            current.get() == null ? connections.call() : current.get().handle());
  }

  public Local begin() {
    return unchecked(
        () -> {
          Connection reused = idle.poll();
          return new Local(reused == null ? connections.call() : reused);
        });
  }

  /** The transaction that the caller runs in. */
  public Local current() {
    return current.get();
  }

  /** Runs work in a transaction or in none, and then returns to the caller's. */
  public <T> T runIn(Local transaction, Callable<T> work) throws Exception {
    Local suspended = current.get();
    current.set(transaction);
    try {
      return work.call();
    } finally {
      current.set(suspended);
    }
  }

  void close() {
    idle.forEach(connection -> execute(connection::close));
  }

  @Override
  public void run(Callable<?> work) throws Exception {
    Local transaction = begin();
    try {
      runIn(transaction, work);
    } catch (Exception | Error e) {
      transaction.rollback();
      throw e;
    }
    transaction.commit();
  }

  @Override
  public Object getTransactionKey() {
    return current.get();
  }

  @Override
  public void putResource(Object key, Object value) {
    current.get().resources.put(key, value);
  }

  @Override
  public Object getResource(Object key) {
    return current.get().resources.get(key);
  }

  @Override
  public void registerInterposedSynchronization(Synchronization synchronization) {
    current.get().synchronizations.add(synchronization);
  }

  @Override
  public int getTransactionStatus() {
    return current.get() == null ? Status.STATUS_NO_TRANSACTION : current.get().status;
  }

  @Override
  public void setRollbackOnly() {
    current.get().status = Status.STATUS_MARKED_ROLLBACK;
  }

  @Override
  public boolean getRollbackOnly() {
    return getTransactionStatus() == Status.STATUS_MARKED_ROLLBACK;
  }

  public final class Local implements StoreFixture.Transaction {

    private final Connection connection;
    private final Map<Object, Object> resources = new HashMap<>();
    private final List<Synchronization> synchronizations = new ArrayList<>();
    private int status = Status.STATUS_ACTIVE;

    Local(Connection connection) throws SQLException {
      this.connection = connection;
      connection.setAutoCommit(false);
    }

    private Connection handle() {
      return intercept(connection, "close", kept -> {});
    }

    @Override
    public void run(Runnable work) {
      unchecked(() -> runIn(this, Executors.callable(work)));
    }

    @Override
    public void flush() {
      run(() -> synchronizations.forEach(Synchronization::beforeCompletion));
    }

    @Override
    public void commit() {
      try {
        flush();
      } finally {
        if (status != Status.STATUS_ACTIVE) {
          rollback();
        }
      }
      if (status != Status.STATUS_ACTIVE) {
        throw new IllegalStateException("Rolled back");
      }
      end(connection::commit, Status.STATUS_COMMITTED);
    }

    @Override
    public void rollback() {
      end(connection::rollback, Status.STATUS_ROLLEDBACK);
    }

    private void end(AutoCloseable ending, int outcome) {
      if (status == Status.STATUS_ROLLEDBACK) {
        return;
      }
      execute(ending);
      status = outcome;
      idle.add(connection);
      synchronizations.forEach(synchronization -> synchronization.afterCompletion(outcome));
    }
  }

  /** What is done in place of a method of a connection. */
  interface Instead {
    void run(Connection connection) throws SQLException;
  }

  static Connection intercept(Connection connection, String methodName, Instead instead) {
    return proxy(
        Connection.class,
        (self, method, arguments) -> {
          if (method.getName().equals(methodName)) {
            instead.run(connection);
            return null;
          }
          try {
            return method.invoke(connection, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  public static <T> T proxy(Class<T> type, java.lang.reflect.InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            LocalTransactions.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static void execute(AutoCloseable action) {
    unchecked(
        () -> {
          action.close();
          return null;
        });
  }

  public static <T> T unchecked(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
