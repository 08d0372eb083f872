package io.outboxee.test.simulation;

import io.outboxee.FailedEvent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Records what is published and delivered, and holds it against guarantees 1 to 7. */
final class Ledger {

  static final long FIRST_DELAY = 200;

  final int maxAttempts;
  private final LongSupplier clock;
  private final Map<String, Published> events = new LinkedHashMap<>();
  private final Map<String, History> histories = new HashMap<>();
  private final Set<Long> evicted = new HashSet<>();
  private final List<String> trace = new ArrayList<>();
  private String violation;

  /** What one consumer has done with one event. */
  private static final class History {
    /** The leases under which calls began, and ended well. */
    final List<Long> begunUnder = new ArrayList<>();

    final List<Long> finishedUnder = new ArrayList<>();
    int failures;
    long failedAt;
    boolean operatorActed;
    boolean discarded;

    boolean isSettled() {
      return discarded || !finishedUnder.isEmpty();
    }
  }

  Ledger(LongSupplier clock, int maxAttempts) {
    this.maxAttempts = maxAttempts;
    this.clock = clock;
  }

  Optional<String> violation() {
    return Optional.ofNullable(violation);
  }

  List<String> trace() {
    return trace;
  }

  void note(String text) {
    trace.add(clock.getAsLong() + " " + text);
  }

  void require(boolean holds, Supplier<String> otherwise) {
    if (!holds && violation == null) {
      violation = otherwise.get();
      note("VIOLATION " + violation);
    }
  }

  Published event(String id) {
    return events.get(id);
  }

  List<Published> committed() {
    return events.values().stream().filter(event -> event.committed).toList();
  }

  void published(Published event, List<Published> earlierInTransaction) {
    if (event.dueAt == 0) {
      Stream.concat(
              events.values().stream().filter(other -> other.committed),
              earlierInTransaction.stream())
          .filter(other -> other.key.equals(event.key) && other.dueAt == 0)
          .forEach(event.after::add);
    }
    events.put(event.id, event);
  }

  void evicted(Collection<Long> leases) {
    evicted.addAll(leases);
    note("evicted " + leases);
  }

  private History history(Role role, Published event) {
    return histories.computeIfAbsent(role.name() + event.id, key -> new History());
  }

  int failures(Role role, Published event) {
    return history(role, event).failures;
  }

  void begun(Role role, Published event, int attempt, long lease, List<Published> earlierInBatch) {
    History history = history(role, event);
    note(role + " begins " + event + ", attempt " + attempt + ", under " + lease);
    require(event.committed, () -> role + " got " + event + ", which did not commit");
    require(clock.getAsLong() >= event.dueAt, () -> role + " got " + event + " before it was due");
    for (Published earlier : event.after) {
      require(
          !earlier.owedTo.contains(role)
              || history(role, earlier).isSettled()
              || earlierInBatch.contains(earlier),
          () -> role + " began " + event + " before it finished " + earlier);
    }
    boolean undisturbed =
        !evicted.contains(lease) && history.begunUnder.stream().noneMatch(evicted::contains);
    require(
        role.transactional
            || history.finishedUnder.isEmpty()
            || evicted.contains(lease)
            || evicted.containsAll(history.finishedUnder),
        () -> role + " got " + event + " again, although no lease was lost");
    if (undisturbed && !history.operatorActed) {
      require(
          attempt > history.failures && attempt <= maxAttempts,
          () ->
              role
                  + " got "
                  + event
                  + " as attempt "
                  + attempt
                  + " after "
                  + history.failures
                  + " failures");
      require(
          history.failures == 0 || clock.getAsLong() >= history.failedAt + FIRST_DELAY,
          () -> role + " retried " + event + " early");
    }
    require(
        attempt <= history.begunUnder.size() + 1 + evicted.size(),
        () -> role + " spent attempts on " + event + " without a call");
    history.begunUnder.add(lease);
  }

  void failed(Role role, Published event) {
    history(role, event).failures++;
    history(role, event).failedAt = clock.getAsLong();
  }

  void finished(Role role, Published event, long lease) {
    History history = history(role, event);
    note(role + " finishes " + event + " under " + lease);
    require(
        !role.transactional || history.finishedUnder.isEmpty(),
        () -> event + " took effect twice in " + role);
    history.finishedUnder.add(lease);
  }

  void operatorActs(Role role, Published event, boolean discards) {
    note("operator " + (discards ? "discards " : "retries ") + event + " for " + role);
    history(role, event).operatorActed = true;
    history(role, event).discarded |= discards;
  }

  /** Once all is quiet, an event may be unfinished only if it, or one with its key, is dead. */
  void requireFinished(Role role, List<FailedEvent> dead) {
    Set<String> deadKeys =
        dead.stream().map(each -> each.event().key()).collect(Collectors.toSet());
    for (Published event : committed()) {
      require(
          !event.owedTo.contains(role)
              || history(role, event).isSettled()
              || deadKeys.contains(event.key),
          () -> role + " never got " + event);
    }
    for (FailedEvent failed : dead) {
      require(
          failed.attempts() >= maxAttempts && !failed.error().isEmpty(),
          () ->
              role
                  + " gave "
                  + failed.event().id()
                  + " up after "
                  + failed.attempts()
                  + " attempts");
    }
  }
}
