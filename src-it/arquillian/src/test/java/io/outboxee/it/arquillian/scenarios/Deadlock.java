package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;

/** Rows over which the caller's transaction can lose a deadlock. */
final class Deadlock {

  private final String prefix = UUID.randomUUID().toString().substring(1);
  private final DataSource source;

  Deadlock(DataSource source) throws SQLException {
    this.source = source;
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      for (int row = 0; row < 4; row++) {
        statement.execute("insert into entry values ('%s%d', '')".formatted(prefix, row));
      }
    }
  }

  /** Writes a row, loses a deadlock over the next, and swallows the error. */
  void lose() throws Exception {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      write(statement, 0);
      var holding = new CountDownLatch(1);
      new Thread(new FutureTask<>(() -> win(holding))).start();
      holding.await();
      assertThatThrownBy(() -> write(statement, 1)).hasMessageContaining("eadlock");
    }
  }

  /** InnoDB spares the transaction that has written more, and PostgreSQL the more patient. */
  private boolean win(CountDownLatch holding) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      if (connection.getMetaData().getDatabaseProductName().equals("PostgreSQL")) {
        statement.execute("set local deadlock_timeout = '1min'");
      }
      for (int row = 1; row < 4; row++) {
        write(statement, row);
      }
      holding.countDown();
      write(statement, 0);
      connection.rollback();
      connection.setAutoCommit(true);
      return true;
    }
  }

  private void write(Statement statement, int row) throws SQLException {
    statement.execute("update entry set note = 'taken' where id = '%s%d'".formatted(prefix, row));
  }
}
