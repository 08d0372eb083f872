package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.store.ParkedStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Reads the parked rows. */
record JdbcParked(KeptConnection connection) implements ParkedStore {

  @Override
  public Set<Long> keysAmong(long consumer, Set<Long> keyHashes) {
    return connection.call(
        sql ->
            Set.copyOf(
                sql.named("parked-keys")
                    .with("consumer", consumer)
                    .with("keyHashes", keyHashes)
                    .list(row -> row.getLong(1))));
  }

  @Override
  public Set<Long> positionsAmong(long consumer, Set<Long> positions) {
    return connection.call(
        sql ->
            Set.copyOf(
                sql.named("parked-among")
                    .with("consumer", consumer)
                    .with("positions", positions)
                    .list(row -> row.getLong("position"))));
  }

  @Override
  public Due due(long consumer, Set<Integer> partitions, int limit) {
    return connection.call(
        sql -> {
          List<Slot> slots = new ArrayList<>();
          List<Due> summary = new ArrayList<>();
          sql.named("due")
              .with("consumer", consumer)
              .with("partitions", partitions)
              .with("limit", limit)
              .reading(
                  "first_position",
                  row ->
                      summary.add(
                          new Due(
                              slots,
                              Sql.optional(row, "next_in"),
                              Sql.optional(row, "first_position").isPresent())))
              .reading("last_position", row -> slots.add(slot(row)))
              .run();
          return summary.get(0);
        });
  }

  @Override
  public List<Slot> behind(long consumer, Slot slot, int limit) {
    return connection.call(
        sql ->
            sql.named("behind")
                .with("consumer", consumer)
                .with("keyHash", slot.keyHash())
                .with("after", slot.position())
                .with("limit", limit)
                .list(JdbcParked::slot));
  }

  @Override
  public List<Parked> load(long consumer, Set<Long> positions) {
    var events = new EventRows();
    return connection.call(
        sql ->
            sql.named("load-parked")
                .with("consumer", consumer)
                .with("positions", positions)
                .list(
                    row ->
                        new Parked(
                            events.logged(row),
                            row.getInt("attempts"),
                            row.getInt("deaths"),
                            JdbcSearch.error(row))));
  }

  @Override
  public OptionalLong firstOwed(long consumer) {
    return connection.call(sql -> sql.named("first-owed").with("consumer", consumer).number());
  }

  @Override
  public Counts count(long consumer, int counted) {
    return connection.call(
        sql ->
            sql.named("count-parked")
                .with("consumer", consumer)
                .with("limit", counted)
                .list(JdbcParked::counts)
                .get(0));
  }

  private static Counts counts(ResultSet row) throws SQLException {
    long untried =
        ParkedStore.estimate(
            row.getLong("counted"),
            row.getLong("first_untried"),
            row.getLong("last_counted"),
            row.getLong("last_untried"));
    long dead = row.getLong("dead");
    return Counts.of(
        untried,
        row.getLong("firsts"),
        row.getLong("running"),
        row.getLong("failed") - dead,
        dead,
        Math.max(row.getLong("retrying_age"), row.getLong("untried_age")));
  }

  private static Slot slot(ResultSet row) throws SQLException {
    return new Slot(
        row.getLong("position"),
        row.getLong("key_hash"),
        row.getInt("bytes"),
        row.getInt("failed") == 1,
        row.getLong("last_position") == row.getLong("position"));
  }
}
