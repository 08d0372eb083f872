package io.outboxee.it.upgrade;

import static io.outboxee.it.upgrade.app.Consumers.AUDIT;
import static io.outboxee.it.upgrade.app.Consumers.BOOK;
import static io.outboxee.it.upgrade.app.Consumers.MAIL;
import static io.outboxee.it.upgrade.app.Consumers.ORDERS;
import static io.outboxee.it.upgrade.app.Consumers.PAYMENTS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.upgrade.app.Inventory;
import io.outboxee.it.upgrade.app.Order;
import io.outboxee.it.upgrade.app.ShopEvent.Shape;
import io.outboxee.it.upgrade.app.Trouble;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Has the release store events in every state, and kills its server.
 *
 * <p>Only this class knows the outbox's tables, and only while the release runs alone, so it holds
 * for any later layout. It uses them to keep states that would last milliseconds, and to see that
 * each state is really there.
 */
final class Legacy {
  /** Each has a dead event. A later version must hash them alike to hold new events back. */
  static final List<String> BLOCKED_KEYS =
      List.of("Order-1", "Grüße 😀", "é".repeat(255), "it's \"x\" \\ %_", "line\nbreak");

  /** Each differs from a blocked key only where a collation might not look. */
  static final List<String> FREE_KEYS = List.of("order-1", "Order-1 ", "Grusse 😀");

  /** The ids that the release has seen from publishers, with {@link #GIVEN_KEY}. */
  static final List<String> GIVEN_IDS = List.of("logged 😀", "staged 😀");

  static final String GIVEN_KEY = "invoice";

  /** For the release: it has the troubles that events ask for, and never gives up by itself. */
  static final Map<String, String> SETTINGS =
      Map.of(
          "shop.troubled", "true",
          "outbox.retry.max-delay", "1s",
          "outbox.retry.max-attempts", "100000");

  private static final String PRIVATE = "private";
  private static final int WAITING_CALLS = 3;

  private final Node node;
  private final AtomicLong lastNumber = new AtomicLong();
  private final List<Order> never = new ArrayList<>();
  private final List<Order> discarded = new ArrayList<>();
  private final List<Order> blocked = new ArrayList<>();
  private Order failing;
  private String streamId;
  private long lastBeforeStreamId;
  private List<String> inventory;

  private Legacy(Node node) {
    this.node = node;
  }

  /** Takes a node that runs the release with the {@link #SETTINGS}. */
  static Legacy leftBy(Node node) {
    var legacy = new Legacy(node);
    legacy.finishSome();
    legacy.discardOne();
    legacy.leavePending();
    legacy.leaveErased();
    legacy.leaveFailures();
    legacy.leaveDelayed();
    legacy.takeInventory();
    legacy.leaveReceipts();
    legacy.leaveStaged();
    node.server().kill();
    return legacy;
  }

  /** A new order with the next number. */
  Order order(String topic, String key) {
    return Order.of(lastNumber.incrementAndGet(), topic, key);
  }

  /** The orders that no consumer may get: erased ones, duplicates, and one that is not due. */
  List<Order> never() {
    return List.copyOf(never);
  }

  /** The orders that an operator has given up for the consumers that they killed. */
  List<Order> discarded() {
    return List.copyOf(discarded);
  }

  /** The orders that are dead, and those that wait behind them. */
  List<Order> blocked() {
    return List.copyOf(blocked);
  }

  /** An order that has used attempts, and falls due again by itself. */
  Order failing() {
    return failing;
  }

  /** An id that a browser has kept. */
  String streamId() {
    return streamId;
  }

  /** Whether a stream that resumes from {@link #streamId} still lacks an event. */
  boolean isAfterStreamId(long number) {
    return number > lastBeforeStreamId;
  }

  /** What the release showed its operators. */
  List<String> inventory() {
    return inventory;
  }

  private void finishSome() {
    node.operate("add-schema", "{\"properties\": {\"number\": {\"minimum\": -1}}}");
    node.operate("add-schema", "{\"properties\": {\"number\": {\"minimum\": 0}}}");
    placeEveryShape(null);
    node.place(order(ORDERS, GIVEN_KEY).withId(GIVEN_IDS.get(0)));
    node.awaitIdle();
    streamId = node.operate("position", "");
    lastBeforeStreamId = lastNumber.get();
  }

  private void discardOne() {
    place(discarded, order(ORDERS, "discarded").causing(Trouble.DIES));
    node.place(order(ORDERS, "discarded"));
    for (String consumer : List.of(MAIL, BOOK)) {
      Io.await("a dead event").until(() -> node.operate("discard-dead", consumer).equals("1"));
    }
    node.awaitIdle();
  }

  /** All later events stay in the log for the paused consumer. */
  private void leavePending() {
    node.operate("pause", AUDIT);
    placeEveryShape(null);
    FREE_KEYS.forEach(key -> node.place(order(ORDERS, key), order(ORDERS, key)));
    node.awaitIdle();
  }

  private void leaveErased() {
    place(never, order(PRIVATE, "forget me"), order(PRIVATE, "forget me").at(tomorrow()));
    assertThat(node.operate("erase", "forget me")).isEqualTo("2");
  }

  private void leaveFailures() {
    for (int i = 0; i < BLOCKED_KEYS.size(); i++) {
      String key = BLOCKED_KEYS.get(i);
      Shape shape = Shape.values()[i % Shape.values().length];
      node.place(order(ORDERS, key));
      place(blocked, order(ORDERS, key).shaped(shape).causing(Trouble.DIES));
      place(blocked, order(ORDERS, key).shaped(shape), order(ORDERS, key));
    }
    place(blocked, order(ORDERS, null).causing(Trouble.DIES));
    failing = order(ORDERS, "failing").causing(Trouble.FAILS);
    node.place(failing, order(ORDERS, "failing"));
    node.place(order(ORDERS, "postponed").causing(Trouble.POSTPONES), order(ORDERS, "postponed"));
  }

  private void leaveDelayed() {
    place(never, order(ORDERS, Inventory.FAR_OFF).at(tomorrow()));
    for (Shape shape : Shape.values()) {
      node.place(order(PAYMENTS, "reminder " + shape).shaped(shape).at(tomorrow()));
    }
  }

  /** Waits until all the above is saved, so that the crash excuses no repeat. */
  private void takeInventory() {
    long dead = 2L * (BLOCKED_KEYS.size() + 1);
    Io.await("the release to save its failures")
        .untilAsserted(
            () -> {
              assertThat(count("outbox_staged")).isZero();
              assertThat(count("outbox_parked where dead = 0 and attempts > 0")).isEqualTo(4);
              for (String consumer : List.of(MAIL, BOOK, AUDIT)) {
                assertThat(Long.parseLong(node.operate("delivered", consumer)))
                    .isEqualTo(node.books().of(consumer).count());
              }
              inventory = node.inventory();
              assertThat(inventory.stream().collect(groupingBy(it -> it.split(" ")[0], counting())))
                  .containsKey("logged")
                  .containsAllEntriesOf(Map.of("dead", dead, "postponed", 2L, "erased", 1L))
                  .containsAllEntriesOf(Map.of("delayed", 1L, "paused", 1L, "schema", 2L));
            });
  }

  /** Some calls commit when no cursor can be saved any more, and one is still running. */
  private void leaveReceipts() {
    node.place(order(PAYMENTS, "running").causing(Trouble.HANGS), order(PAYMENTS, "running"));
    for (int i = 0; i < WAITING_CALLS; i++) {
      node.place(order(PAYMENTS, "receipt " + i).causing(Trouble.WAITS));
    }
    Io.await("the calls to begin")
        .until(() -> Integer.parseInt(node.post("troubles/stopped", "")) == WAITING_CALLS + 1);
    long booked = node.books().of(BOOK).count();
    node.post("sql/hold", "select id from outbox_cursor order by id for update");
    node.post("sql/hold", "select id from outbox_head for update");
    node.post("troubles/open", "");
    Io.await("the calls to commit")
        .until(() -> node.books().of(BOOK).count() == booked + WAITING_CALLS);
    assertThat(count("outbox_receipt")).isGreaterThanOrEqualTo(WAITING_CALLS);
  }

  /** The head is locked by now, so nothing enters the log. */
  private void leaveStaged() {
    long before = lastNumber.get();
    placeEveryShape(null);
    placeEveryShape("running");
    place(blocked, order(ORDERS, BLOCKED_KEYS.get(0)));
    node.place(order(PAYMENTS, "soon").at(Instant.now().plusSeconds(1)));
    node.place(order(ORDERS, GIVEN_KEY).withId(GIVEN_IDS.get(1)));
    GIVEN_IDS.forEach(id -> place(never, order(ORDERS, GIVEN_KEY).withId(id)));
    assertThat(count("outbox_staged")).isEqualTo(lastNumber.get() - before);

    // The reminders' day passes while the application is down.
    assertThat(
            node.sql(
                "update outbox_delayed set due_at = published_at where topic = '%s'"
                    .formatted(PAYMENTS)))
        .isEqualTo(Integer.toString(Shape.values().length));
  }

  private void placeEveryShape(String key) {
    node.place(
        Stream.of(Shape.values())
            .map(shape -> order(ORDERS, key).shaped(shape))
            .toArray(Order[]::new));
  }

  private void place(List<Order> group, Order... orders) {
    node.place(orders);
    group.addAll(List.of(orders));
  }

  private long count(String from) {
    return Long.parseLong(node.sql("select count(*) from " + from));
  }

  private static Instant tomorrow() {
    return Instant.now().plus(Duration.ofDays(1));
  }
}
