package io.outboxee.support;

import static java.util.stream.Collectors.toSet;

import io.outboxee.spi.Mark;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.LogStore.Head;
import io.outboxee.spi.store.LogStore.Pass;
import io.outboxee.spi.store.PassRows;
import io.outboxee.spi.store.PassRows.Row;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Decides what one pass of the sequencer moves, for every store.
 *
 * <p>A pass appends a page of the delayed events that are due, and then a page of the staged ones.
 * If more are due than one page, a staged event must still follow the due events of its own key.
 * Where its key has few, the pass appends those ahead of their turn. Where it has many, the key is
 * <i>crowded</i>: its events stay staged, and the pass looks past them for those of other keys.
 */
public final class Sequencing<X extends Exception> {

  /** How often a pass picks again to get past crowded keys, which bounds how long it takes. */
  private static final int MAX_REPICKS = 3;

  /** A key with no more due events than this is never crowded. */
  private static final int LEAST_SHARE = 10;

  private final PassRows<X> rows;
  private final long token;

  /** The keys that still have due events, so that their staged events must stay staged. */
  private final Set<Long> waitingKeys = new HashSet<>();

  private Head head;

  private Sequencing(PassRows<X> rows, long token) throws X {
    this.rows = rows;
    this.token = token;
    head = rows.readHead();
  }

  /** Makes a pass, as {@link LogStore#sequence} describes it. */
  public static <X extends Exception> Pass pass(PassRows<X> rows, long token, Duration dedupWindow)
      throws X {
    return new Sequencing<>(rows, token).run(dedupWindow);
  }

  private Pass run(Duration dedupWindow) throws X {
    List<Row> picked = pick();
    boolean moreDue = false;
    if (head.nextDueIn().orElse(1) <= 0) {
      List<Row> due = rows.due();
      moreDue = Pages.isCutShort(due, appendDelayed(due));
      if (moreDue) {
        picked = pickPastCrowdedKeys(picked);
        appendDelayedOfKeys(picked);
      }
      head = rows.readHead();
    }
    boolean moreStaged = moveStaged(picked, dedupWindow);
    return new Pass(head, moreDue || moreStaged);
  }

  /**
   * Picks staged events, and then reads the time again. One of them may have been published after a
   * delayed event fell due, and both may have happened since the time was last read.
   */
  private List<Row> pick() throws X {
    List<Row> picked = rows.stagedExcept(waitingKeys);
    if (head.nextDueIn().isPresent()) {
      head = rows.readHead();
    }
    return picked;
  }

  /**
   * Notes the crowded keys. Each pick starts at the first staged row, since a slow transaction may
   * have committed a row there, which its key's later rows must follow.
   */
  private List<Row> pickPastCrowdedKeys(List<Row> firstPick) throws X {
    List<Row> picked = firstPick;
    for (int repicks = 0; !picked.isEmpty(); repicks++) {
      Collection<Long> crowded = rows.withMoreDueThan(shareOfEach(picked), keys(picked));
      waitingKeys.addAll(crowded);
      if (crowded.isEmpty() || picked.size() < LogStore.PAGE || repicks == MAX_REPICKS) {
        break;
      }
      picked = pick();
    }
    return picked;
  }

  /** How many due events a key may have without being crowded. The keys share a page. */
  private static int shareOfEach(List<Row> picked) {
    return Math.max(LEAST_SHARE, LogStore.PAGE / keys(picked).size());
  }

  /** Appends the due events of the picked keys that are not crowded, as far as a page goes. */
  private void appendDelayedOfKeys(List<Row> picked) throws X {
    Set<Long> keys = keys(withoutWaiting(picked));
    if (!keys.isEmpty()) {
      List<Row> due = rows.dueOf(shareOfEach(picked), keys);
      int appended = appendDelayed(due).size();
      waitingKeys.addAll(keys(due.subList(appended, due.size())));
    }
  }

  /** Appends as many of these as a page holds, and returns those. */
  private List<Row> appendDelayed(List<Row> due) throws X {
    List<Row> taken = Pages.first(due, Row::bytes);
    if (!taken.isEmpty()) {
      rows.appendDelayed(head.end().position(), ids(taken));
      advance(taken.size());
    }
    return taken;
  }

  /** Moves staged events on, and tells whether more may be staged. */
  private boolean moveStaged(List<Row> picked, Duration dedupWindow) throws X {
    List<Row> taken = Pages.first(withoutWaiting(picked), Row::bytes);
    boolean more = Pages.isCutShort(picked, taken);
    if (waitingKeys.isEmpty()) {
      rows.movedUpTo(more ? taken.get(taken.size() - 1).id() : Long.MAX_VALUE);
    }
    List<Row> fresh = withoutRepeats(taken, dedupWindow);
    delay(fresh.stream().filter(row -> !isDue(row)).toList());
    List<Row> appended = fresh.stream().filter(this::isDue).toList();
    if (!taken.isEmpty()) {
      rows.appendStaged(head.end().position(), ids(taken), ids(appended));
      advance(appended.size());
    }
    return more;
  }

  private boolean isDue(Row row) {
    return row.dueAt() <= rows.now();
  }

  private void delay(List<Row> delayed) throws X {
    if (!delayed.isEmpty()) {
      rows.delay(ids(delayed));
      LongStream waits = delayed.stream().mapToLong(row -> row.dueAt() - rows.now());
      OptionalLong nextDueIn = LongStream.concat(head.nextDueIn().stream(), waits).min();
      head = head.with(head.end(), nextDueIn);
    }
  }

  private void advance(int appended) {
    if (appended > 0) {
      head = head.with(new Mark(head.end().position() + appended, token), head.nextDueIn());
    }
  }

  private List<Row> withoutWaiting(List<Row> picked) {
    return picked.stream().filter(row -> !waitingKeys.contains(row.keyHash())).toList();
  }

  /** Of the events with one given id, only the first within the window goes on. */
  private List<Row> withoutRepeats(List<Row> taken, Duration window) throws X {
    Set<String> unseen = new HashSet<>();
    taken.stream().map(Row::givenId).filter(id -> !id.isEmpty()).forEach(unseen::add);
    if (unseen.isEmpty()) {
      return taken;
    }
    rows.seenAfter(rows.now() - window.toMillis(), unseen).forEach(unseen::remove);
    rows.remember(unseen);
    return taken.stream()
        .filter(row -> row.givenId().isEmpty() || unseen.remove(row.givenId()))
        .toList();
  }

  private static List<Long> ids(List<Row> some) {
    return some.stream().map(Row::id).toList();
  }

  private static Set<Long> keys(List<Row> some) {
    return some.stream().map(Row::keyHash).collect(toSet());
  }
}
