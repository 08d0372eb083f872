package io.outboxee.it.bench.app;

import java.util.List;

/** What to publish, and who consumes it. It travels to the server as JSON. */
public final class Work {

  public Contestant contestant = Contestant.OUTBOX;
  public List<Consumer> consumers = List.of(Consumer.OBSERVER);
  public Way way = Way.PUBLISH;
  public PeerSettings peer = PeerSettings.BEST;

  /** Whether db-scheduler can lock as it fetches. On MariaDB it refuses to. */
  public boolean peerLocks = true;

  public int run;
  public long seed;
  public int bytes;
  public int keys;
  public int threads = 8;
  public int perTransaction = 1;

  /** Publishing ends after this many events or milliseconds, whichever comes first. */
  public int events = Integer.MAX_VALUE;

  public long millis = Long.MAX_VALUE;

  /** The rest after each transaction. With one, db-scheduler is woken after each commit. */
  public int restMillis;

  /** For {@link Way#DUE_AT}, in epoch milliseconds. */
  public long dueAt;

  /** Who carries the events. */
  public enum Contestant {
    OUTBOX,
    /** One plain insert that nobody consumes. */
    LIMIT,
    /** db-scheduler. */
    PEER
  }

  /** How the outbox gets an event. */
  public enum Way {
    PUBLISH,
    FIRE,
    WITH_ID,
    WITH_HEADERS,
    DELAYED,
    DUE_AT
  }

  /** The consumers' topics. Events go to each in turn. */
  public List<String> topics() {
    return consumers.stream().map(Consumer::topic).distinct().toList();
  }
}
