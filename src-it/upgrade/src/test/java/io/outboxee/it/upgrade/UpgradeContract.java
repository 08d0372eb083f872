package io.outboxee.it.upgrade;

import static io.outboxee.it.upgrade.app.Consumers.AUDIT;
import static io.outboxee.it.upgrade.app.Consumers.BOOK;
import static io.outboxee.it.upgrade.app.Consumers.MAIL;
import static io.outboxee.it.upgrade.app.Consumers.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.harness.Io;
import io.outboxee.it.upgrade.app.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What an upgrade from the release must keep. Today's code is reached only through its API. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class UpgradeContract {
  private static final List<String> TROUBLED = List.of(MAIL, BOOK);
  private static final String NEWCOMER = "newcomer";

  private Site site;
  private Node released;
  private Node today;

  abstract Site open();

  @BeforeAll
  void openSite() {
    site = open();
    released = site.node(Version.RELEASED);
    today = site.node(Version.TODAY);
  }

  @AfterEach
  void undeploy() {
    released.undeploy();
    today.undeploy();
  }

  @AfterAll
  void closeSite() {
    site.close();
  }

  @Test
  void whatTheReleaseStoredIsDeliveredWholeInOrderAndOnce() {
    deployRelease(Legacy.SETTINGS);
    Legacy legacy = Legacy.leftBy(released);
    released.undeploy();
    today.deploy(Map.of());
    site.server().start();

    assertThat(today.inventory()).containsAll(legacy.inventory());
    assertThatThrownBy(() -> today.place(Order.of(-1, ORDERS, null)))
        .hasMessageContaining("version 2 of the schema");

    List<Order> never = new ArrayList<>(legacy.never());
    List<Order> blocked = new ArrayList<>(legacy.blocked());
    Legacy.GIVEN_IDS.forEach(
        id -> never.add(place(legacy.order(ORDERS, Legacy.GIVEN_KEY).withId(id))));
    Legacy.BLOCKED_KEYS.forEach(key -> blocked.add(place(legacy.order(ORDERS, key))));
    Legacy.FREE_KEYS.forEach(key -> place(legacy.order(ORDERS, key)));
    TROUBLED.forEach(consumer -> today.operate("retry-postponed", consumer));
    List<Order> givenUp = concat(never, legacy.discarded());
    assertDelivered(TROUBLED, concat(givenUp, blocked));
    assertAttemptsWereKept(legacy.failing());
    assertThat(today.books().of(AUDIT)).noneMatch(it -> it.node().equals(Version.TODAY.label()));

    TROUBLED.forEach(consumer -> today.operate("retry-dead", consumer));
    today.operate("resume", AUDIT);
    today.operate("subscribe", NEWCOMER);
    Order last = place(legacy.order(ORDERS, "last"));
    assertDelivered(TROUBLED, givenUp);
    assertDelivered(List.of(AUDIT, NEWCOMER), never);
    assertThat(today.stream(legacy.streamId(), last))
        .containsExactlyElementsOf(
            Books.numbers(today.books().owed(MAIL, never)).stream()
                .filter(legacy::isAfterStreamId)
                .toList());
  }

  @Test
  void aReleasedNodeBesideANewOneWorksOrFailsLoudlyAndLosesNothing() {
    Map<String, String> settings = Map.of("outbox.table-prefix", "rolling_");
    deployRelease(settings);
    var customers = new Customers();
    customers.visit(released);
    assertThat(customers.wereRefused()).isFalse();

    var rollout = CompletableFuture.runAsync(() -> today.deploy(settings));
    Io.await("the new node")
        .until(
            () -> {
              customers.visit(released);
              return rollout.isDone();
            });
    rollout.join();
    Io.await("each version to deliver events of the other, or the release to refuse")
        .until(
            () -> {
              customers.visit(released);
              today.place(customers.next());
              Books books = today.books();
              return books.hasCrossed(Version.RELEASED, Version.TODAY)
                      && books.hasCrossed(Version.TODAY, Version.RELEASED)
                  || customers.wereRefused();
            });
    // A node that fails may keep its partitions until an operator stops it.
    if (!customers.wereRefused()) {
      assertNothingIsLost(customers);
    }

    if (restarts(released, settings)) {
      customers.visit(released);
    }
    released.undeploy();
    today.place(customers.next());
    assertNothingIsLost(customers);
  }

  /** A node that is shut out cannot save its cursors, which is like a crash for plain consumers. */
  private void assertNothingIsLost(Customers customers) {
    List<String> consumers = List.of(MAIL, BOOK, AUDIT);
    Books books = awaitDelivery(consumers, List.of());
    if (customers.wereRefused()) {
      books = books.withoutRepeatsOf(MAIL).withoutRepeatsOf(AUDIT);
    }
    assertThat(Books.numbers(books.owed(BOOK, List.of()))).containsAll(customers.acknowledged());
    for (String consumer : consumers) {
      books.assertBalanced(consumer, List.of());
    }
  }

  /** Deploys a node again, which may be refused only with the remedy. */
  private static boolean restarts(Node node, Map<String, String> settings) {
    try {
      node.deploy(settings);
      return true;
    } catch (IllegalStateException refusal) {
      assertThat(refusal).hasMessageContaining("Upgrade Outbox EE");
      return false;
    }
  }

  private void deployRelease(Map<String, String> settings) {
    released.deploy(settings);
    released.sql("drop table if exists effect");
    released.sql(site.effectTable());
  }

  private Order place(Order order) {
    today.place(order);
    return order;
  }

  private void assertDelivered(List<String> consumers, List<Order> but) {
    Books books = awaitDelivery(consumers, but);
    consumers.forEach(consumer -> books.assertBalanced(consumer, but));
  }

  /** Waits for the end of all work too, so that a call that should not happen would show. */
  private Books awaitDelivery(List<String> consumers, List<Order> but) {
    for (String consumer : consumers) {
      Io.await(consumer + " to get its events")
          .untilAsserted(
              () -> {
                Books books = today.books();
                assertThat(Books.numbers(books.got(consumer)))
                    .containsAll(Books.numbers(books.owed(consumer, but)));
              });
    }
    today.awaitIdle();
    return today.books();
  }

  private void assertAttemptsWereKept(Order failing) {
    for (String consumer : TROUBLED) {
      assertThat(today.books().of(consumer))
          .filteredOn(effect -> effect.content().number() == failing.number())
          .singleElement()
          .satisfies(effect -> assertThat(effect.attempt()).isGreaterThan(1));
    }
  }

  private static List<Order> concat(List<Order> some, List<Order> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
