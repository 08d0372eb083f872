package io.outboxee.it.bench.app;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** The application's own writes, which are the same for every contestant. */
@ApplicationScoped
public class Books {

  @PersistenceContext EntityManager em;

  private final DataSource pool = lookUpPool();

  /** The business transaction: one row, and whatever carries its events. */
  @Transactional
  public void place(Sale first, Runnable publish) {
    var purchase = new Purchase();
    purchase.id = first.id();
    purchase.customer = first.key();
    em.persist(purchase);
    publish.run();
  }

  /** What the limit does in place of publishing. It serializes nothing. */
  public void insertPlainly(List<Sale> sales) {
    insert(
        "insert into plain_event (event_key, payload) values (?, ?)",
        sales,
        sale -> List.of(sale.key(), sale.text()));
  }

  /** What a consumer writes. */
  @Transactional
  public void book(List<Sale> sales) {
    insert("insert into booking values (?, ?)", sales, sale -> List.of(sale.id(), sale.key()));
  }

  /** The one pool that every contestant uses. */
  public DataSource pool() {
    return pool;
  }

  private void insert(String sql, List<Sale> sales, Function<Sale, List<?>> columns) {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Sale sale : sales) {
        int index = 1;
        for (Object value : columns.apply(sale)) {
          statement.setObject(index++, value);
        }
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @SuppressWarnings("BanJNDI") // WildFly resolves this name in a lookup, but not in @Resource.
  private static DataSource lookUpPool() {
    try {
      return InitialContext.doLookup("jdbc/app");
    } catch (NamingException e) {
      throw new IllegalStateException(e);
    }
  }
}
