package io.outboxee.it.faults.app.parts;

import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Shop;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.sql.SQLException;
import java.util.List;

/** Publishes from places where it is hard to find the right transaction. */
@Path("origins")
@ApplicationScoped
public class Origins {
  /** The id of the order that is placed while the application starts. */
  public static final long AT_STARTUP = -1;

  @PersistenceContext EntityManager em;
  @Inject Shop shop;
  @Inject Apart apart;

  @Transactional
  public void start(@Observes Startup startup) throws SQLException {
    shop.place(new Order(AT_STARTUP, "startup", "", ""));
  }

  /** Leaves the publishing to an entity listener, which runs in the flush before the commit. */
  @POST
  @Path("listener")
  @Transactional
  public void persist(List<Order> orders) throws SQLException {
    shop.place(orders.get(0));
    em.persist(new Announced(orders.get(1)));
  }

  /** Like {@link #persist}, when the listener's event is the transaction's first. */
  @POST
  @Path("listener-alone")
  @Transactional
  public void persistAlone(Order order) {
    em.persist(new Announced(order));
  }

  /** Places the middle one of three orders in a transaction of its own. One of the two fails. */
  @POST
  @Path("nested")
  @Transactional
  public void nest(@QueryParam("innerFails") boolean innerFails, List<Order> orders)
      throws SQLException {
    shop.place(orders.get(0));
    apart.place(orders.get(1), innerFails);
    shop.place(orders.get(2));
    if (!innerFails) {
      apart.markForRollback();
    }
  }
}
