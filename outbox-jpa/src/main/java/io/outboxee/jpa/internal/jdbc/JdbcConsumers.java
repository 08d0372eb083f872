package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.Registration;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The consumers and the nodes. */
record JdbcConsumers(KeptConnection connection) implements ConsumerStore {

  @Override
  public void register(List<Registration> registrations) {
    // A node that restarts unchanged takes no lock, so no frozen node delays its first publish.
    List<Entry> known = all();
    if (registrations.stream().allMatch(each -> known.contains(each.mergedInto(known, 0)))) {
      return;
    }
    connection.transact(
        sql -> {
          LogStore.Head head = HeadRow.lock(sql, Mark.START).head();
          Map<Long, Entry> stored = read(sql);
          long revision = head.revision();
          for (Registration registration : registrations) {
            // A new consumer takes the number of its revision, so that no id is ever used again.
            Entry entry = registration.mergedInto(stored.values(), revision + 1);
            Entry before = stored.put(entry.id(), entry);
            if (!entry.equals(before)) {
              write(sql, before, entry, registration.startIn(head));
              sql.named("revise").run();
              revision++;
            }
          }
          return revision;
        });
  }

  private static void write(Sql sql, @Nullable Entry before, Entry entry, long start)
      throws SQLException {
    sql.named(before == null ? "add-consumer" : "update-consumer")
        .with("consumer", entry.id())
        .with("name", entry.name())
        .with("interest", format(entry.interest()))
        .with("local", entry.local())
        .with("position", start)
        .with("cursors", JdbcCursors.idsOf(entry.id()))
        .run();
    for (String name : entry.names()) {
      if (before == null || !before.names().contains(name)) {
        sql.named("add-alias").with("consumer", entry.id()).with("name", name).run();
      }
    }
  }

  @Override
  public List<Entry> all() {
    return connection.call(sql -> List.copyOf(read(sql).values()));
  }

  private static Map<Long, Entry> read(Sql sql) throws SQLException {
    Map<Long, Entry> entries = new LinkedHashMap<>();
    Map<Long, Set<String>> names = new HashMap<>();
    Map<Long, List<Long>> nodes = new HashMap<>();
    LongFunction<Set<String>> namesOf = id -> names.computeIfAbsent(id, key -> new TreeSet<>());
    LongFunction<List<Long>> nodesOf = id -> nodes.computeIfAbsent(id, key -> new ArrayList<>());
    sql.named("consumers")
        .reading(
            "is_local",
            row -> {
              long id = row.getLong("id");
              entries.put(
                  id,
                  new Entry(
                      id,
                      row.getString("name"),
                      namesOf.apply(id),
                      parse(row.getString("interest")),
                      row.getInt("paused") == 1,
                      row.getInt("is_local") == 1,
                      nodesOf.apply(id)));
            })
        .reading(
            "alias", row -> namesOf.apply(row.getLong("consumer_id")).add(row.getString("alias")))
        .reading(
            "node_id", row -> nodesOf.apply(row.getLong("consumer_id")).add(row.getLong("node_id")))
        .run();
    return entries;
  }

  @Override
  public boolean remove(long consumer) {
    List<Long> cursors = JdbcCursors.idsOf(consumer);
    return connection.transact(
        sql -> {
          sql.named("lock-cursors").with("cursors", cursors).run();
          HeadRow.lock(sql, Mark.START);
          if (sql.named("count-members").with("consumer", consumer).number().orElse(0) > 0) {
            return false;
          }
          sql.named("remove-consumer").with("consumer", consumer).with("cursors", cursors).run();
          sql.named("revise").run();
          return true;
        });
  }

  @Override
  public void join(long node, String name, Duration lease) {
    revise(
        sql ->
            renew(sql, node, lease)
                || sql.named("add-node")
                        .with("node", node)
                        .with("name", name)
                        .with("lease", lease.toMillis())
                        .run()
                    == 1);
  }

  @Override
  public void assign(long node, Set<Long> consumers) {
    revise(sql -> sql.named("assign").with("node", node).with("consumers", consumers).run());
  }

  @Override
  public boolean renew(long node, Duration lease) {
    return connection.call(sql -> renew(sql, node, lease));
  }

  private static boolean renew(Sql sql, long node, Duration lease) throws SQLException {
    return sql.named("renew").with("node", node).with("lease", lease.toMillis()).run() == 1;
  }

  @Override
  public void leave(long node) {
    revise(sql -> sql.named("leave").with("node", node).run());
  }

  @Override
  public void evict() {
    revise(sql -> sql.named("evict").run());
  }

  /** Makes a change under the head's lock, and raises the revision. */
  void revise(Sql.Work<?> change) {
    connection.transact(
        sql -> {
          HeadRow.lock(sql, Mark.START);
          change.run(sql);
          return sql.named("revise").run();
        });
  }

  static String format(Interest interest) {
    return interest.matches().stream()
        .map(match -> match.type() + " " + match.topic())
        .sorted()
        .collect(Collectors.joining("\n"));
  }

  private static Interest parse(String text) {
    return new Interest(
        text.lines()
            .map(line -> line.split(" ", 2))
            .map(words -> new Interest.Match(words[0], words[1]))
            .collect(Collectors.toSet()));
  }
}
