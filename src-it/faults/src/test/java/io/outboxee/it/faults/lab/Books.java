package io.outboxee.it.faults.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.app.Call.Phase;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.consumers.Book;
import io.outboxee.it.faults.app.consumers.Stock;
import io.outboxee.it.faults.lab.Ledger.Account;
import io.outboxee.it.faults.lab.Ledger.Entry;
import io.outboxee.it.faults.lab.Ledger.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gathers the facts for the {@link Ledger}. Safe on any thread. */
public final class Books {
  private final Database database;
  private final Journal journal;
  private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
  private final Set<Long> unsure = ConcurrentHashMap.newKeySet();
  private final Set<Order> scripted = ConcurrentHashMap.newKeySet();
  private final Map<String, Set<Long>> excuses = new ConcurrentHashMap<>();
  private final Map<String, StreamClient> streams = new ConcurrentHashMap<>();

  Books(Database database, Journal journal) {
    this.database = database;
    this.journal = journal;
  }

  /** The ids of these orders. */
  public static List<Long> ids(List<Order> orders) {
    return orders.stream().map(Order::id).toList();
  }

  /** The ids of the committed business rows. */
  public List<Long> sales() {
    return database.query("select id from sale order by id", row -> row.getLong(1));
  }

  /** The ids of the committed orders whose script has this step. */
  public List<Long> salesWith(String step) {
    Set<Long> sales = Set.copyOf(sales());
    return scripted.stream()
        .filter(order -> order.script().contains(step))
        .map(Order::id)
        .filter(sales::contains)
        .toList();
  }

  /** Lets a consumer leave an order unfinished, since an operator gave it up. */
  public void excuse(String consumer, long id) {
    excused(consumer).add(id);
  }

  /** Forgets the acknowledgement of orders that a restore has undone. */
  public void undo(List<Order> orders) {
    ids(orders).forEach(acknowledged::remove);
  }

  /** Holds a stream's client to every order, once each and in order. */
  public void include(StreamClient client) {
    streams.put("stream-" + streams.size(), client);
  }

  /** How many orders have been acknowledged. */
  public int acknowledged() {
    return acknowledged.size();
  }

  void record(List<Order> orders, boolean isAcknowledged) {
    (isAcknowledged ? acknowledged : unsure).addAll(ids(orders));
    orders.stream().filter(order -> !order.script().isEmpty()).forEach(scripted::add);
  }

  /**
   * Reads the effects before the sales, so that an order that commits meanwhile is not invented.
   */
  List<Violation> check(List<String> consumers, boolean once) {
    List<Account> accounts = new ArrayList<>();
    consumers.forEach(consumer -> accounts.add(account(consumer, once)));
    streams.forEach(
        (name, client) -> accounts.add(new Account(name, finished(client.ids()), true, Set.of())));
    Set<Long> promised = Set.copyOf(acknowledged);
    Map<Long, String> keys = new HashMap<>();
    database.query(
        "select id, orderKey from sale", row -> keys.put(row.getLong(1), row.getString(2)));
    assertThat(keys).as("the business rows").isNotEmpty();
    return new Ledger(keys, promised, unsure).check(accounts);
  }

  private Account account(String consumer, boolean once) {
    if (consumer.startsWith(Book.BOOK) || consumer.equals(Stock.STOCK)) {
      String sql = "select id from effect where consumer = '" + consumer + "' order by written";
      List<Long> effects = database.query(sql, row -> row.getLong(1));
      return new Account(consumer, finished(effects), true, excused(consumer));
    }
    List<Entry> entries =
        journal.of(consumer).stream()
            .map(call -> new Entry(call.id(), call.phase() == Phase.DONE))
            .toList();
    return new Account(consumer, entries, once, excused(consumer));
  }

  private static List<Entry> finished(List<Long> ids) {
    return ids.stream().map(id -> new Entry(id, true)).toList();
  }

  private Set<Long> excused(String consumer) {
    return excuses.computeIfAbsent(consumer, name -> ConcurrentHashMap.newKeySet());
  }
}
