package io.outboxee.it.faults.app.parts;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import java.sql.Connection;
import javax.naming.InitialContext;
import javax.sql.DataSource;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import org.eclipse.microprofile.config.ConfigProvider;

/** Runs a change log with the application's own change set, and the manual's for the outbox. */
@ApplicationScoped
public class WithLiquibase {
  void migrate(@Observes @Priority(0) Startup startup) throws Exception {
    System.setProperty("liquibase.analytics.enabled", "false");
    DataSource dataSource = InitialContext.doLookup("jdbc/app");
    try (Connection connection = dataSource.getConnection();
        var liquibase =
            new Liquibase(
                "db/changelog.yaml",
                new ClassLoaderResourceAccessor(),
                new JdbcConnection(connection))) {
      liquibase.setChangeLogParameter(
          "folder", ConfigProvider.getConfig().getValue("lab.dialect", String.class));
      liquibase.update();
    }
  }
}
