package io.outboxee.it.relay.app;

import io.outboxee.cdi.support.Jndi;
import io.outboxee.spi.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Writes down what happens, in the caller's transaction. */
@ApplicationScoped
public class Ledger {

  @Inject Settings settings;

  /** Returns the row's serial number. */
  public long write(String step, String customer, long number) throws SQLException {
    var source =
        Jndi.lookUp(DataSource.class, "", settings.text("outbox.datasource").orElseThrow());
    try (Connection connection = source.getConnection();
        PreparedStatement insert =
            connection.prepareStatement(
                "insert into ledger (step, customer, number) values (?, ?, ?) returning serial")) {
      insert.setString(1, step);
      insert.setString(2, customer);
      insert.setLong(3, number);
      try (ResultSet row = insert.executeQuery()) {
        row.next();
        return row.getLong(1);
      }
    }
  }
}
