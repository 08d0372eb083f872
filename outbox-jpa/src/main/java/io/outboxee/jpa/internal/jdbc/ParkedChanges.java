package io.outboxee.jpa.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.EventReport.State;
import io.outboxee.spi.store.Checkpoint;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.support.Causes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes what some checkpoints say of parked events, with one batch for each kind of change. */
final class ParkedChanges {

  private final Query park;
  private final Query run;
  private final Query fail;
  private final Unparking removal;
  private int parked;
  private int attempted;

  private ParkedChanges(Sql sql) {
    park = sql.named("park");
    run = sql.named("record-running");
    fail = sql.named("record-failure");
    removal = new Unparking(sql);
  }

  /** The caller holds the locks on their cursors. */
  static void apply(Sql sql, List<Checkpoint> checkpoints) throws SQLException {
    var changes = new ParkedChanges(sql);
    checkpoints.forEach(changes::add);
    JdbcCursors.requireRows(changes.park.runBatch(), changes.parked, "parked");
    if (changes.run.runBatch() + changes.fail.runBatch() < changes.attempted) {
      // An event that was erased during its call keeps no error, and must not hold its key back.
      checkpoints.forEach(changes::promoteAllKeys);
    }
    changes.removal.run();
  }

  private void add(Checkpoint checkpoint) {
    long consumer = checkpoint.from().consumer();
    List<Long> positions = checkpoint.newlyParked();
    if (!positions.isEmpty()) {
      park.with("consumer", consumer).with("positions", positions).add();
      parked += positions.size();
    }
    List<Long> finished = new ArrayList<>();
    Set<Long> keys = new HashSet<>();
    for (Change change : checkpoint.changes()) {
      switch (change.state()) {
        case PENDING, HELD -> keys.add(change.keyHash());
        case RUNNING -> attempt(run, consumer, change).add();
        case RETRYING, DEAD ->
            attempt(fail, consumer, change)
                .with("dead", change.state() == State.DEAD)
                .with("cause", Causes.id(change.error()))
                .with("error", change.error().getBytes(UTF_8))
                .add();
        case FINISHED -> {
          if (change.position() <= checkpoint.position()) {
            keys.add(change.keyHash());
            finished.add(change.position());
          }
        }
      }
    }
    removal.add(consumer, checkpoint.from().partition(), finished, keys);
  }

  private Query attempt(Query query, long consumer, Change change) {
    attempted++;
    return query
        .with("consumer", consumer)
        .with("position", change.position())
        .with("attempts", change.attempts())
        .with("deaths", change.deaths())
        .with("delay", change.delay());
  }

  private void promoteAllKeys(Checkpoint checkpoint) {
    removal.add(
        checkpoint.from().consumer(),
        checkpoint.from().partition(),
        List.of(),
        checkpoint.changes().stream().map(Change::keyHash).collect(Collectors.toSet()));
  }
}
