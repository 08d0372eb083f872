package io.outboxee.it.faults.app.parts;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.ConfigProvider;
import org.flywaydb.core.Flyway;

/** Runs the application's own migrations, and then the outbox's as the manual says. */
@ApplicationScoped
public class WithFlyway {
  void migrate(@Observes @Priority(0) Startup startup) throws NamingException {
    DataSource dataSource = InitialContext.doLookup("jdbc/app");
    String folder = ConfigProvider.getConfig().getValue("lab.dialect", String.class);

    Flyway.configure()
        .dataSource(dataSource)
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load()
        .migrate();

    Flyway.configure()
        .dataSource(dataSource)
        .locations("classpath:io/outboxee/jpa/" + folder)
        .failOnMissingLocations(true)
        .table("flyway_outbox_history")
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load()
        .migrate();
  }
}
