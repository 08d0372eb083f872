package io.outboxee.jpa.internal.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.LogStore.Head;
import io.outboxee.spi.store.LogStore.Pass;
import io.outboxee.support.Pages;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * One pass of the sequencer, statement by statement, in a transaction that holds the head's lock.
 *
 * <p>A pass appends a page of the delayed events that are due, and then a page of the staged ones.
 * If more are due than one page, a staged event must still follow the due events of its own key.
 * Where its key has few, the pass appends those ahead of their turn. Where it has many, the key is
 * <i>crowded</i>: its events stay staged, and the pass looks past them for those of other keys.
 */
final class StepwisePass {

  /** How often a pass picks again to get past crowded keys, which bounds how long it takes. */
  private static final int MAX_REPICKS = 3;

  private final Sql sql;
  private final Dialect.Attachment attachment;
  private final Mark seen;
  private final long token;

  /** The keys that still have due events, so that their staged events must stay staged. */
  private final Set<Long> waitingKeys = new HashSet<>();

  private Head head;

  /** The database's time. Delayed events up to it are due. */
  private long now;

  /** Takes the head's lock. */
  StepwisePass(Sql sql, Dialect.Attachment attachment, Mark seen, long token) throws SQLException {
    this.sql = sql;
    this.attachment = attachment;
    this.seen = seen;
    this.token = token;
    HeadRow locked = HeadRow.lock(sql, seen);
    head = locked.head();
    now = locked.now();
  }

  Pass run(Duration dedupWindow) throws SQLException {
    List<StagedRow> picked = attachment.pickStaged(sql);
    catchUpWithClock();
    boolean moreDue = false;
    if (head.nextDueIn().orElse(1) <= 0) {
      List<StagedRow> due = sql.named("pick-delayed").with("now", now).list(StagedRow::of);
      moreDue = isCutShort(due, appendDelayed(due));
      if (moreDue) {
        picked = pickPastCrowdedKeys(picked);
        appendDelayedOfKeys(picked);
      }
      head = HeadRow.read(sql, seen).head();
    }
    boolean moreStaged = moveStaged(picked, dedupWindow);
    return new Pass(head, moreDue || moreStaged);
  }

  /**
   * Reads the time again after a pick. A picked event may have been published after a delayed one
   * fell due, and both may have happened since the time was last read.
   */
  private void catchUpWithClock() throws SQLException {
    if (head.nextDueIn().isPresent()) {
      HeadRow later = HeadRow.read(sql, seen);
      head = later.head();
      now = later.now();
    }
  }

  /**
   * Notes the crowded keys. Each pick starts at the first staged row, since a slow transaction may
   * have committed a row there, which its key's later rows must follow.
   */
  private List<StagedRow> pickPastCrowdedKeys(List<StagedRow> firstPick) throws SQLException {
    List<StagedRow> picked = firstPick;
    for (int repicks = 0; !picked.isEmpty(); repicks++) {
      List<Long> crowded = forKeys("crowded-keys", picked).list(row -> row.getLong(1));
      waitingKeys.addAll(crowded);
      if (crowded.isEmpty() || picked.size() < LogStore.PAGE || repicks == MAX_REPICKS) {
        break;
      }
      picked = sql.named("pick-staged-except").with("keys", waitingKeys).list(StagedRow::of);
      catchUpWithClock();
    }
    return picked;
  }

  /** Appends the due events of the picked keys that are not crowded, as far as a page goes. */
  private void appendDelayedOfKeys(List<StagedRow> picked) throws SQLException {
    if (!withoutWaiting(picked).isEmpty()) {
      List<StagedRow> due = forKeys("pick-delayed-of-keys", picked).list(StagedRow::of);
      int appended = appendDelayed(due).size();
      waitingKeys.addAll(keys(due.subList(appended, due.size())));
    }
  }

  private Query forKeys(String entry, List<StagedRow> picked) {
    return sql.named(entry)
        .with("keys", keys(withoutWaiting(picked)))
        .with("share", LogStore.dueShare(keys(picked).size()))
        .with("now", now);
  }

  /** Appends as many of these as a page holds, and returns those. */
  private List<StagedRow> appendDelayed(List<StagedRow> due) throws SQLException {
    List<StagedRow> taken = page(due);
    append("append-delayed", taken, taken);
    return taken;
  }

  /** Moves staged events on, and tells whether more may be staged. */
  private boolean moveStaged(List<StagedRow> picked, Duration dedupWindow) throws SQLException {
    List<StagedRow> taken = page(withoutWaiting(picked));
    boolean more = isCutShort(picked, taken);
    if (waitingKeys.isEmpty()) {
      attachment.movedUpTo(more ? taken.get(taken.size() - 1).id() : Long.MAX_VALUE);
    }
    Map<Boolean, List<StagedRow>> byDelay =
        withoutRepeats(taken, dedupWindow).stream()
            .collect(partitioningBy(row -> row.dueAt() > now));
    List<StagedRow> delayed = requireNonNull(byDelay.get(true));
    if (!delayed.isEmpty()) {
      attachment.delay(sql, ids(delayed));
    }
    append("append-staged", taken, requireNonNull(byDelay.get(false)));
    OptionalLong nextDueIn =
        LongStream.concat(
                head.nextDueIn().stream(), delayed.stream().mapToLong(row -> row.dueAt() - now))
            .min();
    head = head.with(head.end(), nextDueIn);
    return more;
  }

  private List<StagedRow> withoutWaiting(List<StagedRow> rows) {
    return rows.stream().filter(row -> !waitingKeys.contains(row.keyHash())).toList();
  }

  private List<StagedRow> withoutRepeats(List<StagedRow> rows, Duration window)
      throws SQLException {
    String[] digests =
        rows.stream().map(StagedRow::givenId).filter(id -> !id.isEmpty()).toArray(String[]::new);
    if (digests.length == 0) {
      return rows;
    }
    Set<String> known =
        new HashSet<>(
            sql.named("seen-ids")
                .with("digests", digests)
                .with("since", now - window.toMillis())
                .list(row -> row.getString(1)));
    String[] fresh =
        Arrays.stream(digests)
            .distinct()
            .filter(digest -> !known.contains(digest))
            .toArray(String[]::new);
    sql.named("remember-ids").with("digests", fresh).with("now", now).run();
    return rows.stream()
        .filter(row -> row.givenId().isEmpty() || known.add(row.givenId()))
        .toList();
  }

  /** Deletes the rows that were taken, and gives some of them the next positions. */
  private void append(String entry, List<StagedRow> taken, List<StagedRow> appended)
      throws SQLException {
    if (taken.isEmpty()) {
      return;
    }
    int rows =
        sql.named(entry)
            .with("position", head.end().position())
            .with("token", token)
            .with("now", now)
            .with("taken", ids(taken))
            .with("appended", ids(appended))
            .with("count", appended.size())
            .run();
    if (rows != appended.size()) {
      throw new SQLException("The sequencer moved " + rows + " of " + appended.size() + " events");
    }
    if (rows > 0) {
      head = head.with(new Mark(head.end().position() + rows, token), head.nextDueIn());
    }
  }

  private static List<StagedRow> page(List<StagedRow> rows) {
    return Pages.first(rows, StagedRow::bytes);
  }

  private static boolean isCutShort(List<StagedRow> picked, List<StagedRow> taken) {
    return picked.size() == LogStore.PAGE || taken.size() < picked.size();
  }

  private static List<Long> ids(List<StagedRow> rows) {
    return rows.stream().map(StagedRow::id).toList();
  }

  private static Set<Long> keys(List<StagedRow> rows) {
    return rows.stream().map(StagedRow::keyHash).collect(toSet());
  }
}
