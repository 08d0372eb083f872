package io.outboxee.jpa.internal.cdi;

import io.outboxee.cdi.support.Jndi;
import io.outboxee.jpa.internal.jdbc.JdbcStore;
import io.outboxee.spi.Application;
import io.outboxee.spi.Settings;
import io.outboxee.spi.store.Store;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.inject.Singleton;
import jakarta.transaction.UserTransaction;
import javax.sql.DataSource;

/** Adds the store as a bean. */
public class StoreExtension implements Extension {

  void addStore(@Observes AfterBeanDiscovery discovery) {
    discovery
        .<Store>addBean()
        .types(Store.class, Object.class)
        .scope(Singleton.class)
        .produceWith(StoreExtension::store);
  }

  private static Store store(Instance<Object> beans) {
    Settings settings = beans.select(Settings.class).get();
    String name =
        settings
            .text("outbox.datasource")
            .orElseGet(() -> PersistenceUnits.dataSource(beans.select(Application.class).get()));
    return new JdbcStore(
        Jndi.lookUp(
            DataSource.class, "Define it, or set outbox.datasource to the JNDI name of one.", name),
        Jndi.transactions(),
        new WorkerTransaction(() -> beans.select(UserTransaction.class).get()),
        settings);
  }
}
