package io.outboxee.jpa.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.SearchStore;
import io.outboxee.spi.store.SearchStore.Standing;
import io.outboxee.support.Causes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads rows for an operator, never with their payloads. */
record JdbcSearch(KeptConnection connection) implements SearchStore {

  @Override
  public List<EventSummary> logged(EventSearch search, long after, int limit) {
    return connection.call(
        sql ->
            matching(sql.named("find-logged"), search, limit)
                .with("after", after)
                .list(JdbcSearch::positioned));
  }

  @Override
  public List<EventSummary> parked(long consumer, EventSearch search, long after, int limit) {
    return connection.call(
        sql ->
            matching(sql.named("find-parked"), search, limit)
                .with("consumer", consumer)
                .with("after", after)
                .with("since", search.from().toEpochMilli())
                .with("until", search.until().toEpochMilli())
                .list(JdbcSearch::positioned));
  }

  @Override
  public List<Long> loggedOfType(String type, long after, long upTo) {
    return connection.call(sql -> ofType(sql.named("logged-of-type"), type, after, upTo));
  }

  @Override
  public List<Long> parkedOfType(long consumer, String type, long after, long upTo) {
    return connection.call(
        sql -> ofType(sql.named("parked-of-type").with("consumer", consumer), type, after, upTo));
  }

  private static List<Long> ofType(Query query, String type, long after, long upTo)
      throws SQLException {
    return query
        .with("type", type)
        .with("after", after)
        .with("upTo", upTo)
        .list(row -> row.getLong(1));
  }

  @Override
  public long beforeParked(long consumer, long upTo, int count) {
    return connection.call(
        sql ->
            sql.named("parked-stretch")
                .with("consumer", consumer)
                .with("upTo", upTo)
                .with("limit", count)
                .list(row -> row.getLong("total") < count ? 0 : row.getLong("lowest") - 1)
                .get(0));
  }

  @Override
  public List<EventSummary> delayed(EventSearch search, int limit) {
    return connection.call(
        sql -> matching(sql.named("find-delayed"), search, limit).list(JdbcSearch::delayed));
  }

  static Query matching(Query query, EventSearch search, int limit) {
    String key = Objects.requireNonNullElse(search.key(), "");
    String asValue = "%=" + key.replaceAll("[!%_\\[]", "!$0");
    return query
        .with("anyId", search.id() == null)
        .with("id", Objects.requireNonNullElse(search.id(), ""))
        .with("anyKey", search.key() == null)
        .with("keyHash", StoredEvent.hash(key))
        .with("inBrackets", asValue + "]%")
        .with("inParentheses", asValue + ")%")
        .with("anyTopic", search.topic() == null)
        .with("topic", Objects.requireNonNullElse(search.topic(), ""))
        .with("upTo", search.upTo())
        .with("limit", limit);
  }

  @Override
  public Optional<Instant> loggedAt(long position) {
    return connection
        .call(
            sql ->
                sql.named("logged-at")
                    .with("position", position)
                    .list(row -> time(row, "logged_at")))
        .stream()
        .findAny();
  }

  @Override
  public List<FailedEvent> failures(long consumer, Failures which, int limit) {
    return connection.call(
        sql -> failures(sql, "failures", consumer, which, limit).list(JdbcSearch::failed));
  }

  /** A statement over failed events, which has a twin for those with one cause. */
  static Query failures(Sql sql, String name, long consumer, Failures which, int limit) {
    String cause = which.cause();
    Query query =
        cause == null
            ? sql.named(name)
            : sql.named(name + "-with-cause").with("cause", Causes.parse(cause));
    return query
        .with("consumer", consumer)
        .with("dead", which.dead())
        .with("upTo", which.upTo())
        .with("limit", limit);
  }

  @Override
  public List<Group> causes(long consumer, int limit) {
    return connection.call(
        sql ->
            sql.named("causes")
                .with("consumer", consumer)
                .with("limit", limit)
                .list(
                    row ->
                        new Group(
                            row.getInt("dead") == 1,
                            row.getLong("cause"),
                            row.getLong("total"),
                            row.getLong("first_position"),
                            row.getLong("last_position"),
                            time(row, "published_at"),
                            error(row))));
  }

  @Override
  public Optional<Standing> standing(long consumer, long position) {
    return connection
        .call(
            sql ->
                sql.named("standing")
                    .with("consumer", consumer)
                    .with("position", position)
                    .list(
                        row ->
                            new Standing(
                                row.getInt("dead") == 1,
                                row.getInt("attempts"),
                                row.getInt("deaths"),
                                error(row),
                                Sql.optional(row, "due_at").isEmpty() ? null : time(row, "due_at"),
                                row.getLong("first_position"),
                                row.getLong("waiting"))))
        .stream()
        .findAny();
  }

  @Override
  public List<EventSummary> behind(long consumer, long position, int limit) {
    return connection.call(
        sql ->
            sql.named("queued-behind")
                .with("consumer", consumer)
                .with("position", position)
                .with("limit", limit)
                .list(JdbcSearch::positioned));
  }

  static String error(ResultSet row) throws SQLException {
    byte[] error = row.getBytes("error");
    return error == null ? "" : new String(error, UTF_8);
  }

  static EventSummary delayed(ResultSet row) throws SQLException {
    return summary(row, 0, time(row, "due_at"));
  }

  private static FailedEvent failed(ResultSet row) throws SQLException {
    return new FailedEvent(positioned(row), row.getInt("attempts"), error(row));
  }

  private static EventSummary positioned(ResultSet row) throws SQLException {
    return summary(row, row.getLong("position"), null);
  }

  private static EventSummary summary(ResultSet row, long position, @Nullable Instant dueAt)
      throws SQLException {
    String topic = row.getString("topic");
    return new EventSummary(
        position,
        row.getString("event_id"),
        row.getString("event_type"),
        topic,
        row.getString("event_key"),
        time(row, "published_at"),
        dueAt,
        topic.equals(StoredEvent.ERASED));
  }

  private static Instant time(ResultSet row, String column) throws SQLException {
    return Instant.ofEpochMilli(row.getLong(column));
  }
}
