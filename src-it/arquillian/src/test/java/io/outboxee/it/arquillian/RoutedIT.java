package io.outboxee.it.arquillian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.Envelope;
import io.outboxee.EventSearch;
import io.outboxee.Outbox;
import io.outboxee.OutboxAdmin;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.arquillian.routed.Routing;
import io.outboxee.it.arquillian.routed.Routing.Parcel;
import io.outboxee.jpa.internal.jdbc.Migration;
import jakarta.inject.Inject;
import jakarta.transaction.RollbackException;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.sql.DataSource;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/**
 * PostgreSQL as teams run it: behind a routing data source, with odd options, emptied and moved.
 */
@ArquillianTest
@DisabledIfSystemProperty(named = "database", matches = "mariadb|mysql")
public class RoutedIT {

  private final Parcel parcel = new Parcel(UUID.randomUUID().toString());

  @Inject Outbox outbox;
  @Inject OutboxAdmin admin;
  @Inject UserTransaction transaction;
  @Inject Seen seen;

  @Deployment
  public static WebArchive application() {
    Stage.database.execute(Stage.TENANT, Migration.script("postgresql", "routed_", ""));
    return Archives.withTest(
            Archives.war("routed", "outbox.datasource=" + Routing.NAME), RoutedIT.class)
        .addPackage(Seen.class.getPackage())
        .addClass(Routing.class);
  }

  private void publish(Object... events) throws Exception {
    transaction.begin();
    Stream.of(events).forEach(outbox::publish);
    transaction.commit();
  }

  private void publishThrough(String dataSource) throws Exception {
    Routing.ROUTE.set(dataSource);
    try {
      publish(parcel);
    } finally {
      Routing.ROUTE.remove();
    }
  }

  private static void execute(String sql) throws Exception {
    try (Connection connection = InitialContext.<DataSource>doLookup("jdbc/app").getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private void assertDelivered(int times) {
    assertThat(admin.awaitIdle(Waiting.PATIENCE)).isTrue();
    assertThat(seen.by("parcels", parcel.ref())).hasSize(times);
  }

  @Test
  void aPublishIntoAnotherDatabaseIsRefused() throws Exception {
    publishThrough("jdbc/app");

    assertThatThrownBy(() -> publishThrough("jdbc/tenant")).isInstanceOf(RollbackException.class);

    publishThrough("jdbc/odd");
    assertDelivered(2);
  }

  @Test
  void moreEventsArriveThanTheDriverFetchesAtOnce() throws Exception {
    for (int round = 0; round < 5; round++) {
      publish(Stream.generate(() -> parcel).limit(150).toArray());
    }

    assertDelivered(750);
  }

  @Test
  void tablesThatAreEmptiedBetweenTestsStartAfresh() throws Exception {
    for (int round = 1; round <= 3; round++) {
      execute(
          """
          do $$ begin execute (
            select 'truncate ' || string_agg(tablename, ', ') || ' restart identity'
            from pg_tables where tablename like 'routed%'); end $$
          """);
      publish(parcel);

      assertDelivered(round);
    }
  }

  @Test
  void whatLogicalReplicationLeavesBehindIsDelivered() throws Exception {
    Envelope later =
        Envelope.of(parcel).key(parcel.ref()).deliverAt(Instant.now().plusSeconds(9999));
    for (int round = 0; round < 2; round++) {
      execute("alter table routed_delayed alter id restart");
      publish(later);
      assertDelivered(0);
    }
    String columns =
        "published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,"
            + " event_key, headers, payload";
    execute(
        "insert into routed_staged (xact, due_at, given_id, %1$s) select '3', 0, '', %1$s from routed_delayed"
            .formatted(columns));

    Waiting.eventually(() -> assertThat(seen.by("parcels", parcel.ref())).hasSize(2));
    assertThat(admin.find(EventSearch.all().key(parcel.ref()), 9).delayed()).hasSize(2);
  }
}
