package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore.Head;
import io.outboxee.spi.store.PassRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** The statements of one pass of the sequencer, in one transaction. */
final class JdbcPassRows implements PassRows<SQLException> {

  private final Sql sql;
  private final Dialect.Attachment attachment;
  private final Mark seen;
  private final long token;
  private boolean locked;
  private long now;

  JdbcPassRows(Sql sql, Dialect.Attachment attachment, Mark seen, long token) {
    this.sql = sql;
    this.attachment = attachment;
    this.seen = seen;
    this.token = token;
  }

  static Row row(ResultSet row) throws SQLException {
    return new Row(
        row.getLong("id"),
        row.getInt("bytes"),
        row.getString("given_id"),
        row.getLong("due_at"),
        row.getLong("key_hash"));
  }

  @Override
  public Head readHead() throws SQLException {
    HeadRow read = locked ? HeadRow.read(sql, seen) : HeadRow.lock(sql, seen);
    locked = true;
    now = read.now();
    return read.head();
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public List<Row> stagedExcept(Set<Long> keys) throws SQLException {
    return keys.isEmpty()
        ? attachment.pickStaged(sql)
        : sql.named("pick-staged-except").with("keys", keys).list(JdbcPassRows::row);
  }

  @Override
  public List<Row> due() throws SQLException {
    return named("pick-delayed").list(JdbcPassRows::row);
  }

  @Override
  public List<Row> dueOf(int count, Set<Long> keys) throws SQLException {
    return named("pick-delayed-of-keys")
        .with("keys", keys)
        .with("share", count)
        .list(JdbcPassRows::row);
  }

  @Override
  public List<Long> withMoreDueThan(int count, Set<Long> keys) throws SQLException {
    return named("crowded-keys")
        .with("keys", keys)
        .with("share", count)
        .list(row -> row.getLong(1));
  }

  @Override
  public List<String> seenAfter(long time, Set<String> givenIds) throws SQLException {
    return sql.named("seen-ids")
        .with("digests", givenIds.toArray(String[]::new))
        .with("since", time)
        .list(row -> row.getString(1));
  }

  @Override
  public void remember(Set<String> givenIds) throws SQLException {
    named("remember-ids").with("digests", givenIds.toArray(String[]::new)).run();
  }

  @Override
  public void delay(List<Long> ids) throws SQLException {
    attachment.delay(sql, ids);
  }

  @Override
  public void appendStaged(long after, List<Long> taken, List<Long> appended) throws SQLException {
    append("append-staged", after, taken, appended);
  }

  @Override
  public void appendDelayed(long after, List<Long> ids) throws SQLException {
    append("append-delayed", after, ids, ids);
  }

  @Override
  public void movedUpTo(long id) {
    attachment.movedUpTo(id);
  }

  private void append(String entry, long after, List<Long> taken, List<Long> appended)
      throws SQLException {
    int rows =
        named(entry)
            .with("position", after)
            .with("token", token)
            .with("taken", taken)
            .with("appended", appended)
            .with("count", appended.size())
            .run();
    JdbcCursors.requireRows(rows, appended.size(), "appended");
  }

  private Query named(String entry) {
    return sql.named(entry).with("now", now);
  }
}
