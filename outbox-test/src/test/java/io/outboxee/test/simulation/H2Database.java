package io.outboxee.test.simulation;

import static io.outboxee.jpa.internal.jdbc.LocalTransactions.proxy;
import static io.outboxee.jpa.internal.jdbc.LocalTransactions.unchecked;

import io.outboxee.contract.StoreFixture.Transaction;
import io.outboxee.jpa.internal.jdbc.JdbcStore;
import io.outboxee.jpa.internal.jdbc.LocalTransactions;
import io.outboxee.spi.Settings;
import io.outboxee.spi.store.Store;
import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;

/** The SQL store on H2. Each statement gets the simulation's time in place of the real one. */
final class H2Database implements Database {

  private static final String NOW = "cast(@now as timestamp(3) with time zone)";

  /** Whoever holds a lock stands still on the same thread, so waiting for it is of no use. */
  private final String url =
      "jdbc:h2:mem:" + UUID.randomUUID() + ";LOCK_TIMEOUT=1;QUERY_CACHE_SIZE=100";

  private final Connection own = unchecked(() -> DriverManager.getConnection(url));
  private final LocalTransactions transactions = new LocalTransactions(this::connect);
  private final Store store =
      new JdbcStore(transactions.dataSource(), transactions, transactions, Settings.of(Map.of()));
  private final LongSupplier clock;

  H2Database(LongSupplier clock) {
    this.clock = clock;
  }

  private Connection connect() throws SQLException {
    Connection real = DriverManager.getConnection(url);
    return proxy(
        Connection.class,
        (self, method, arguments) -> {
          if (method.getName().equals("prepareStatement")) {
            tellTime(real);
            arguments[0] = ((String) arguments[0]).replace("current_timestamp", NOW);
          }
          try {
            return method.invoke(real, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  private void tellTime(Connection connection) throws SQLException {
    try (PreparedStatement set = connection.prepareStatement("set @now = ?")) {
      set.setObject(1, Instant.ofEpochMilli(clock.getAsLong()));
      set.execute();
    }
  }

  @Override
  public Store store() {
    return store;
  }

  @Override
  public Transaction begin() {
    return transactions.begin();
  }

  @Override
  public Transaction current() {
    return transactions.current();
  }

  @Override
  public <T> T outsideTransaction(Callable<T> work) throws Exception {
    return transactions.runIn(null, work);
  }

  @Override
  public Set<Long> nodes() {
    return unchecked(
        () -> {
          Set<Long> ids = new HashSet<>();
          try (Statement statement = own.createStatement();
              ResultSet rows = statement.executeQuery("select id from outbox_node")) {
            while (rows.next()) {
              ids.add(rows.getLong(1));
            }
          }
          return ids;
        });
  }

  @Override
  public void close() {
    unchecked(() -> own.createStatement().execute("shutdown"));
  }
}
