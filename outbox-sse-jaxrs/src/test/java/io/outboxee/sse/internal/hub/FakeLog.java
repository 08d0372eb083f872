package io.outboxee.sse.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.spi.EventLog;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** A database's log and one node's view of it, which moves only when it is told to tail. */
final class FakeLog implements EventLog {

  private static final Kind KIND = new Kind("test.event", "Test", List.of(), 0);

  final List<Logged> events = new ArrayList<>();
  int pageSize = 1000;
  int floor;
  int reads;
  boolean away;
  Runnable onRead = () -> {};

  private final Executor engine;
  private final Random tokens = new Random(7);
  private Listener listener;
  private Mark tail = Mark.START;

  FakeLog(Executor engine) {
    this.engine = engine;
  }

  Mark commit(String topic, String key, Map<String, String> headers, String json) {
    var event = new StoredEvent("id", KIND, topic, key, 0, headers, json.getBytes(UTF_8));
    events.add(new Logged(events.size() + 1, tokens.nextLong(), 0, event));
    return end();
  }

  void restoreTo(int position) {
    events.subList(position, events.size()).clear();
  }

  /** Leaves a tombstone, and tells the listener as the engine does. */
  void erase(int position) {
    Logged old = events.get(position - 1);
    var tombstone = new StoredEvent("id", KIND, "", null, 0, Map.of(), new byte[0]);
    events.set(position - 1, new Logged(position, old.token(), 0, tombstone));
    listener.moved(tail);
  }

  void tail() {
    if (holds(tail)) {
      listener.appended(List.copyOf(events.subList((int) tail.position(), events.size())));
    } else {
      listener.moved(end());
    }
    tail = end();
  }

  void comeBack() {
    away = false;
    tail = end();
    listener.moved(tail);
  }

  Mark end() {
    return markAt(events.size());
  }

  Mark markAt(int position) {
    return position == 0 ? Mark.START : events.get(position - 1).mark();
  }

  @Override
  public CompletableFuture<Optional<List<Logged>>> after(Mark mark) {
    reads++;
    onRead.run();
    return CompletableFuture.supplyAsync(
        () -> {
          if (away) {
            throw new IllegalStateException("The database is away");
          }
          int from = (int) mark.position();
          return holds(mark)
              ? Optional.of(
                  List.copyOf(events.subList(from, Math.min(events.size(), from + pageSize))))
              : Optional.empty();
        },
        engine);
  }

  @Override
  public void stage(StoredEvent event) {
    events.add(new Logged(events.size() + 1, tokens.nextLong(), 0, event));
  }

  @Override
  public void follow(Listener follower) {
    listener = follower;
    if (!away) {
      comeBack();
    }
  }

  @Override
  public void unfollow(Listener follower) {
    listener = null;
  }

  @Override
  public CompletableFuture<Mark> head() {
    throw new AssertionError("The hub follows the log instead");
  }

  @Override
  public CompletableFuture<Mark> finishedBy(String consumer) {
    return head();
  }

  private boolean holds(Mark mark) {
    return mark.position() >= floor
        && mark.position() <= events.size()
        && markAt((int) mark.position()).equals(mark);
  }
}
