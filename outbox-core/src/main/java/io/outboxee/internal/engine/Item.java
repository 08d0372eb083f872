package io.outboxee.internal.engine;

import io.outboxee.internal.consumer.Route;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Checkpoint.Change;
import io.outboxee.spi.store.Checkpoint.State;
import org.jspecify.annotations.Nullable;

/** An unfinished event in a consumer's window. */
final class Item {

  /** An event whose attempts have vanished with their node this often runs alone. */
  static final int SUSPECT_DEATHS = 2;

  final Logged logged;
  final Route route;

  final int attempts;
  final int deaths;

  /** Whether it is parked, or in a checkpoint that parks it. */
  boolean hasRow;

  /** Whether it was in a batch that failed. */
  boolean single;

  /** Whether its parked row says that an attempt has begun. */
  boolean traced;

  private @Nullable Room room;

  Item(Logged logged, Route route, int attempts, int deaths) {
    this.logged = logged;
    this.route = route;

    this.attempts = attempts;
    this.deaths = deaths;
  }

  void enter(Room entered) {
    room = entered;
    entered.add(logged);
  }

  void leaveRoom() {
    if (room != null) {
      room.remove(logged);
      room = null;
    }
  }

  long position() {
    return logged.position();
  }

  StoredEvent event() {
    return logged.event();
  }

  Change change(State state, int newAttempts, int newDeaths, long delay, String error) {
    return new Change(position(), event().keyHash(), state, newAttempts, newDeaths, delay, error);
  }
}
