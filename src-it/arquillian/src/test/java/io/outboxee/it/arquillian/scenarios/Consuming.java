package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Envelope;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.web.Consumers;
import io.outboxee.it.arquillian.web.Contextless;
import io.outboxee.it.arquillian.web.Policies;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Durable observers. */
public interface Consuming {

  Shop shop();

  @Test
  default void failingConsumersRecoverWriteOnceAndRerunNoOther() throws Throwable {
    Shop shop = shop();
    shop.publish(new OrderPlaced(shop.ref, BigDecimal.valueOf(-1)));

    assertThat(shop.seenBy("receipt")).hasSize(1);
    assertThat(shop.seenBy("book")).as("attempts of the CDI bean").containsExactly(1, 2, 3);
    assertThat(shop.books.count("booked " + shop.ref)).isOne();
    assertThat(shop.seenBy("reserve")).as("attempts of the EJB").containsExactly(1, 2, 3);
    assertThat(shop.books.count("reserved " + shop.ref)).isOne();
  }

  @Test
  default void keysKeepTheirOrderThroughRetries() throws Throwable {
    Shop shop = shop();
    List<String> keys = IntStream.range(0, 5).mapToObj(i -> shop.ref + i).toList();
    for (int number = 0; number < 20; number++) {
      int step = number;
      shop.publish(keys.stream().map(key -> new Consumers.Step(key, step)).toArray());
    }

    for (String key : keys) {
      assertThat(shop.seenBy("steps", key)).isEqualTo(IntStream.range(0, 20).boxed().toList());
    }
  }

  @Test
  default void methodsThatShareANameShareAnOrderAndSupertypesGetSubtypes() throws Throwable {
    Shop shop = shop();
    var packed = new Consumers.Packed(shop.ref);
    var shipped = new Consumers.Shipped(shop.ref, Instant.now());
    shop.publish(packed, shipped, packed);

    assertThat(shop.seenBy("parcels")).containsExactly("packed", "shipped", "packed");
    assertThat(shop.seenBy("tracking")).containsExactly(packed, shipped, packed);
  }

  @Test
  default void topicsNarrowAConsumer() throws Throwable {
    Shop shop = shop();
    shop.publish(shop.order, Envelope.of(shop.order).topic("export"));

    assertThat(shop.seenBy("receipt")).hasSize(2);
    assertThat(shop.seenBy("exports")).hasSize(1);
  }

  @Test
  default void eachCallHasItsOwnRequestContextWithThePublishersTenant() throws Throwable {
    Shop shop = shop();
    try (var tenant = Policies.as("acme")) {
      shop.publish(shop.order);
    }
    shop.publish(shop.order);

    assertThat(shop.seenBy("tenant")).containsExactly("acme", "nobody");
  }

  @Test
  default void batchesKeepTheirSizeAndNeverMixTenants() throws Throwable {
    Shop shop = shop();
    shop.commit(
        () -> {
          for (int i = 0; i < 100; i++) {
            try (var tenant = Policies.as(i / 25 % 2 == 0 ? "a" : "b")) {
              shop.outbox.publish(Envelope.of(new Consumers.Item(shop.ref, i)).key(shop.ref));
            }
          }
        });

    assertThat(shop.seenBy("batches"))
        .hasSize(100)
        .containsOnly("a in the context of a", "b in the context of b");
    assertThat(shop.seenBy("sizes").stream().mapToInt(Integer.class::cast).max()).hasValue(10);
  }

  @Test
  default void aFailedBatchIsRetriedOneEventAtATime() throws Throwable {
    Shop shop = shop();
    shop.publish(IntStream.range(-1, 30).mapToObj(i -> new Consumers.Item(shop.ref, i)).toArray());

    assertThat(shop.seenBy("batches")).hasSize(30);
    assertThat(shop.admin.find(Failures.dead("batches"), 10))
        .singleElement()
        .satisfies(
            dead ->
                assertThat(shop.admin.event(dead.position()).orElseThrow().json())
                    .contains("\"number\":-1"));
  }

  @Test
  default void deadEventsWaitForAnOperator() throws Throwable {
    Shop shop = shop();
    shop.publish(new Consumers.Doomed(shop.ref, true), new Consumers.Doomed(shop.ref + 2, false));

    assertThat(shop.seenBy("doomed")).as("a permanent failure").containsExactly(1);
    assertThat(shop.seenBy("doomed", shop.ref + 2)).as("maxAttempts").containsExactly(1, 2);
    List<FailedEvent> dead = shop.admin.find(Failures.dead("doomed"), 10);
    assertThat(dead)
        .hasSize(2)
        .allMatch(event -> event.error().startsWith("java.io.IOException: Refused"));

    assertThat(shop.admin.retry("doomed", dead.get(1).position())).isTrue();
    assertThat(shop.admin.discard("doomed", dead.get(0).position())).isTrue();
    assertThat(shop.seenBy("doomed")).hasSize(2);
    assertThat(shop.admin.status("doomed").dead()).isOne();
  }

  @Test
  default void anEventIsNotDeliveredToABeanThatCannotBeMade() throws Throwable {
    Shop shop = shop();
    shop.publish(new Contextless.Visit(shop.ref));

    assertThat(List.of("out-of-scope", "in-initializer", "in-constructor"))
        .allSatisfy(
            consumer -> {
              assertThat(shop.seenBy(consumer)).isEmpty();
              assertThat(shop.admin.find(Failures.dead(consumer), 10))
                  .as(consumer)
                  .singleElement()
                  .matches(dead -> dead.error().contains("ContextNotActiveException"));
            });
  }

  @Test
  default void aCallThatOutlastsItsTimeoutIsTriedAgain() throws Throwable {
    shop().publish(new Consumers.Slow(shop().ref));

    assertThat(shop().seenBy("hanging")).containsExactly(2);
  }

  @Test
  default void aPausedConsumerKeepsItsBacklog() throws Throwable {
    Shop shop = shop();
    shop.admin.pause("receipt");
    try {
      shop.publish(shop.order);
      assertThat(shop.seenBy("book")).hasSize(1);
      assertThat(shop.seenBy("receipt")).isEmpty();
      assertThat(shop.admin.status("receipt").pending()).isOne();
    } finally {
      shop.admin.resume("receipt");
    }

    assertThat(shop.seenBy("receipt")).containsExactly(shop.order);
  }

  @Test
  default void workersHaveTheWebModulesNamesAndKeepNoConnectionWhenIdle() throws Throwable {
    Shop shop = shop();
    shop.publish(Collections.nCopies(Consumers.READERS, new Consumers.Query(shop.ref)).toArray());
    List<Thread> workers = shop.seenBy("readers").stream().map(Thread.class::cast).toList();
    assertThat(Set.copyOf(workers)).hasSize(Consumers.READERS);
    assertThat(shop.seenBy("module")).containsOnly(shop.request.getContextPath().substring(1));

    int poolBesideTheLoops = 20 - 2;
    assertThat(backends(poolBesideTheLoops)).hasSize(poolBesideTheLoops);
    assertThat(workers)
        .allMatch(Thread::isAlive)
        .allMatch(it -> it.getName().startsWith("outbox-"));
  }

  /** Holds this many connections at once, and returns their database processes. */
  private static Set<Integer> backends(int count) throws Exception {
    if (count == 0) {
      return new HashSet<>();
    }
    try (Connection connection = Consumers.dataSource().getConnection();
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                connection.getMetaData().getDatabaseProductName().equals("PostgreSQL")
                    ? "select pg_backend_pid()"
                    : "select connection_id()")) {
      Set<Integer> backends = backends(count - 1);
      row.next();
      backends.add(row.getInt(1));
      return backends;
    }
  }
}
