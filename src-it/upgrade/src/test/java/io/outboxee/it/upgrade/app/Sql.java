package io.outboxee.it.upgrade.app;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Runs the tests' SQL, since only the server can open an H2 file. */
@Path("sql")
@ApplicationScoped
public class Sql {
  private static final int HOLD_SECONDS = 900;

  @Resource ManagedThreadFactory threads;
  @Resource UserTransaction transaction;

  static Connection connect() throws NamingException, SQLException {
    return InitialContext.<DataSource>doLookup("jdbc/app").getConnection();
  }

  /** Runs a statement, and returns its first value or the count of its rows. */
  @POST
  public String run(String sql) throws NamingException, SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return Integer.toString(statement.getUpdateCount());
      }
      ResultSet rows = statement.getResultSet();
      return rows.next() ? rows.getString(1) : "";
    }
  }

  /** Runs a statement in a transaction that stays open until the server dies. */
  @POST
  @Path("hold")
  public void hold(String sql) {
    var ran = new CompletableFuture<String>();
    threads.newThread(() -> runAndWait(sql, ran)).start();
    ran.join();
  }

  private void runAndWait(String sql, CompletableFuture<String> ran) {
    try {
      transaction.setTransactionTimeout(HOLD_SECONDS);
      transaction.begin();
      ran.complete(run(sql));
      new CountDownLatch(1).await();
    } catch (Exception e) {
      ran.completeExceptionally(e);
    }
  }
}
