package io.outboxee.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.EventReport.State;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.Cursor;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.Registration;
import io.outboxee.spi.store.Store;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** The set-up and the words that the parts of the contract share. */
public abstract class ContractPart {

  protected static final Duration HOUR = Duration.ofHours(1);
  protected static final long NODE = 1;
  static final Set<Integer> ALL_PARTITIONS =
      IntStream.range(0, StoredEvent.PARTITIONS).boxed().collect(Collectors.toSet());

  protected final StoreFixture fixture;
  protected final Store store;
  protected final OperatorSession session;
  private long tokens = 100;

  protected ContractPart(StoreFixture fixture) {
    this.fixture = fixture;
    this.store = fixture.store();
    this.session = store.operatorSession();
    session.prepare(true);
  }

  @AfterEach
  void close() {
    session.close();
    fixture.close();
  }

  protected static org.awaitility.core.ConditionFactory await() {
    return org.awaitility.Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(2));
  }

  protected StoreFixture.Transaction open(Staged... events) {
    StoreFixture.Transaction transaction = fixture.begin();
    transaction.run(() -> Arrays.stream(events).forEach(event -> store.stage(event, () -> {})));
    transaction.flush();
    return transaction;
  }

  protected void commit(Staged... events) {
    open(events).commit();
  }

  /** Commits events with one key, and sequences them. */
  protected void append(String key, String... names) {
    commit(Arrays.stream(names).map(name -> Samples.staged(name, key)).toArray(Staged[]::new));
    sequence();
  }

  LogStore.Pass pass(Duration dedupWindow) {
    return session.log().sequence(Mark.START, ++tokens, dedupWindow, 0);
  }

  protected LogStore.Head sequence() {
    LogStore.Pass pass;
    do {
      pass = pass(HOUR);
    } while (pass.again());
    return pass.head();
  }

  LogStore.Head head() {
    return session.log().head(Mark.START);
  }

  List<Logged> log() {
    return session.log().read(0, Long.MAX_VALUE, Integer.MAX_VALUE);
  }

  List<String> loggedIds() {
    return log().stream().map(logged -> logged.event().id()).toList();
  }

  protected long register(Registration registration) {
    session.consumers().register(List.of(registration));
    return entry(registration.name()).id();
  }

  protected ConsumerStore.Entry entry(String name) {
    return session.consumers().all().stream()
        .filter(entry -> entry.names().contains(name))
        .findAny()
        .orElseThrow();
  }

  /** Has a live node claim the partition of a key. */
  protected List<Cursor> claim(long consumer, String key, long node) {
    session.consumers().join(node, "node-" + node, HOUR);
    return session
        .cursors()
        .claim(consumer, Set.of(StoredEvent.partitionOf(StoredEvent.hash(key))), node, ++tokens);
  }

  List<Checkpoint> save(Checkpoint checkpoint) {
    return session.cursors().save(head().end(), List.of(checkpoint));
  }

  /** Saves a step of a cursor that must be accepted, and returns the cursor after it. */
  protected Cursor advance(Cursor from, long position, Checkpoint.Change... changes) {
    var checkpoint = new Checkpoint(from, position, List.of(changes), 1, true, false, true);
    assertThat(save(checkpoint)).isEmpty();
    return checkpoint.to();
  }

  /**
   * Appends an event with a key of its own for each message, parks it with that error for an hour
   * or for good, and leaves every cursor at the end.
   */
  void parkFailures(long consumer, State state, String... messages) {
    parkFailures(consumer, state, 3, messages);
  }

  /** The same with payloads of this many bytes. */
  void parkFailures(long consumer, State state, int bytes, String... messages) {
    long start = head().end().position() + 1;
    commit(
        IntStream.range(0, messages.length)
            .mapToObj(i -> Samples.staged("e", "k" + (start + i), bytes))
            .toArray(Staged[]::new));
    long end = sequence().end().position();
    session.consumers().join(NODE, "node", HOUR);
    for (Cursor cursor : session.cursors().claim(consumer, ALL_PARTITIONS, NODE, ++tokens)) {
      advance(
          cursor,
          end,
          IntStream.range(0, messages.length)
              .mapToObj(
                  i ->
                      new Checkpoint.Change(
                          start + i,
                          StoredEvent.hash("k" + (start + i)),
                          state,
                          2,
                          0,
                          HOUR.toMillis(),
                          error(messages[i])))
              .filter(change -> StoredEvent.partitionOf(change.keyHash()) == cursor.partition())
              .toArray(Checkpoint.Change[]::new));
    }
  }

  static String error(String message) {
    return "java.io.IOException: " + message + "\n\tat com.example.Mail.send(Mail.java:7)";
  }

  protected static Checkpoint.Change change(long position, String key, State state) {
    return new Checkpoint.Change(
        position, StoredEvent.hash(key), state, 2, 1, 0, "Boom \0 \uD83D\uDCA5");
  }
}
