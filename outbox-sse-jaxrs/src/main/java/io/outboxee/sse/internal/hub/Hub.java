package io.outboxee.sse.internal.hub;

import io.outboxee.spi.EventLog;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.StreamMonitor;
import io.outboxee.spi.StreamStatus;
import io.outboxee.sse.Notice;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.StreamRequest;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This node's subscribers, and the way of events into their inboxes. Safe on any thread: its lock
 * guards who is subscribed and where the log stands, and is never held while anything is written.
 */
public final class Hub implements StreamStatus {

  private static final int REPLAY_SWEEPS = 10;
  private static final Duration FOR_EVER = ChronoUnit.MILLENNIA.getDuration();

  final HubSettings settings;
  final Threads threads;
  final Pages pages;
  final Item greeting;
  final StreamMonitor monitor;

  private final EventLog log;
  private final Item.JsonReader json;
  private final EventLog.Listener handoff;
  private final Audience audience = new Audience();
  private final Replay replay;
  private final Set<Subscriber> subscribers = new HashSet<>();
  private final Set<Subscriber> connections = new HashSet<>();

  /** Random, so that a serial number from another node or an earlier run is out of range. */
  private final long firstSerial = ThreadLocalRandom.current().nextLong(1, 1L << 56);

  private long serial = firstSerial;
  private long dropped;
  private @Nullable Mark head;
  private boolean expiryDue;
  private boolean closed;

  /** A hub that does not follow the log until it is started. */
  public Hub(
      EventLog log,
      HubSettings settings,
      Threads threads,
      Item.JsonReader json,
      StreamMonitor monitor) {
    this.log = log;
    this.monitor = monitor;
    this.settings = settings;
    this.threads = threads;
    this.json = json;
    pages = new Pages(log, threads, json);
    replay = new Replay(settings);
    greeting = new Item.Signal(settings.reconnectDelay());
    handoff = new Handoff(threads, new Fanout());
  }

  /** Follows the log. */
  public void start() {
    monitor.watch(this::connections, this::subscribers);
    log.follow(handoff);
  }

  /** Ends every stream, and any that begins later. */
  public void stop() {
    log.unfollow(handoff);
    List<Subscriber> all;
    synchronized (this) {
      closed = true;
      all = List.copyOf(subscribers);
    }
    all.forEach(Subscriber::close);
  }

  /** Throws an {@link IllegalArgumentException} if a request is past a limit. */
  public static void check(StreamRequest request) {
    Selector.check(request);
  }

  /** Whether a connection would be ended at once. */
  public synchronized boolean isFull() {
    return closed || connections.size() >= settings.maxConnections();
  }

  /** Whether it knows the end of the log, where a new stream begins. */
  public synchronized boolean hasSeenLog() {
    return head != null;
  }

  /** Call it in the client's request, and run the result once the client is connected. */
  public Runnable trace(StreamRequest request) {
    return monitor.subscribing(request.topics(), request.after() != null);
  }

  /** Streams to a client, with heartbeats, for at most the maximum age. */
  public Subscriber connect(StreamRequest request, Outlet outlet) {
    Subscriber subscriber = join(request, outlet, true);
    // Clients that came together would otherwise come back together for ever.
    subscriber.beatFor(
        settings
            .maxAge()
            .map(age -> age.minus(age.dividedBy(1000).multipliedBy(jitter())))
            .orElse(FOR_EVER));
    return subscriber;
  }

  /** Streams to a listener. */
  public Subscriber listen(StreamRequest request, Consumer<StreamEvent> listener) {
    var unfiltered =
        new StreamRequest(
            request.topics(), request.keys(), request.headers(), event -> true, request.after());
    Subscriber subscriber = join(unfiltered, new ListenerOutlet(request.filter(), listener), false);
    // Heartbeats move its position along, or on a quiet topic that would be purged under it.
    subscriber.beatFor(FOR_EVER);
    return subscriber;
  }

  /** Offers a notice whose data is this text, and returns to how many. */
  public int send(Notice notice, String text) {
    Item.Passing event = checked(notice, text);
    List<Subscriber> takers = new ArrayList<>();
    synchronized (this) {
      event.serial = ++serial;
      audience.forEachTaker(event, takers::add);
      for (Subscriber taker : takers) {
        offer(event, taker);
      }
      replay.keep(event);
      expireReplay();
    }
    takers.forEach(Subscriber::wake);
    return takers.size();
  }

  /** How many subscribers a topic has. */
  public synchronized int subscribers(String topic) {
    return audience.count(topic);
  }

  @Override
  public synchronized Map<String, Integer> subscribers() {
    return audience.counts();
  }

  @Override
  public synchronized long dropped() {
    return dropped;
  }

  synchronized void leave(Subscriber subscriber) {
    if (subscribers.remove(subscriber)) {
      connections.remove(subscriber);
      audience.remove(subscriber);
    }
  }

  synchronized void heartbeat(Subscriber subscriber) {
    subscriber.inbox.heartbeat(head);
  }

  /** An event of the stream itself. */
  Item own(String name, String data) {
    return new Item.Passing(Notice.text("", data).name(name), data, json);
  }

  private synchronized int connections() {
    return connections.size();
  }

  private void offer(Item.Passing notice, Subscriber taker) {
    int count = taker.inbox.offer(notice);
    if (count > 0) {
      dropped += count;
      monitor.dropped(count);
    }
  }

  private static int jitter() {
    return ThreadLocalRandom.current().nextInt(100);
  }

  private Subscriber join(StreamRequest request, Outlet outlet, boolean isConnection) {
    String after = request.after();
    StreamId start = after == null ? StreamId.NONE : StreamId.parse(after).orElse(null);
    var subscriber = new Subscriber(this, new Selector(request), start, outlet);
    if (!admit(subscriber, start == null ? 0 : start.notice(), isConnection)) {
      subscriber.close();
    }
    subscriber.start();
    return subscriber;
  }

  private synchronized boolean admit(Subscriber subscriber, long notice, boolean isConnection) {
    if (isConnection ? isFull() : closed) {
      return false;
    }
    if (isConnection) {
      connections.add(subscriber);
    }
    subscribers.add(subscriber);
    audience.add(subscriber);
    if (head == null) {
      subscriber.cameEarly();
    } else {
      subscriber.inbox.restart(head);
    }
    for (Item.Passing kept : replay.after(notice <= serial ? notice : 0, subscriber.selector)) {
      offer(kept, subscriber);
    }
    return true;
  }

  private Item.Passing checked(Notice notice, String text) {
    Selector.checkLength("topic", notice.topic());
    Selector.checkLength("notice's name", notice.name());
    if (notice.id() != null) {
      Selector.checkLength("notice's id", notice.id());
    }
    if (notice.name().startsWith("outbox.")) {
      throw new IllegalArgumentException(
          "Names under outbox. are the library's own. Give the notice another.");
    }
    var event = new Item.Passing(notice, text, json);
    if (event.weight() > settings.buffer()) {
      throw new IllegalArgumentException(
          "A notice takes %s bytes, and outbox.sse.buffer is %s. Send less, or raise that."
              .formatted(event.weight(), settings.buffer()));
    }
    return event;
  }

  /** Has what is kept now forgotten after its time, with one timer for many notices. */
  private void expireReplay() {
    if (!expiryDue && !replay.isEmpty()) {
      expiryDue = true;
      Duration sweep = settings.replayAge().dividedBy(REPLAY_SWEEPS);
      threads.after(sweep, () -> expireReplayAfter(settings.replayAge().minus(sweep)));
    }
  }

  private synchronized void expireReplayAfter(Duration rest) {
    expiryDue = false;
    long through = serial;
    threads.after(rest, () -> forgetThrough(through));
  }

  private synchronized void forgetThrough(long through) {
    replay.forgetThrough(through);
  }

  /** Follows the log on the timer's thread. */
  private final class Fanout implements EventLog.Listener {

    @Override
    public void moved(Mark mark) {
      pages.restart();
      List<Subscriber> all;
      synchronized (Hub.this) {
        head = mark;
        all = List.copyOf(subscribers);
        all.forEach(subscriber -> subscriber.inbox.restart(mark));
      }
      all.forEach(Subscriber::wake);
    }

    /** Wakes nobody until all have been offered, so that each writes them together. */
    @Override
    public void appended(List<Logged> events) {
      List<Subscriber> idle = new ArrayList<>();
      for (Logged logged : events) {
        var event = new Item.Stored(logged, json);
        if (!event.topic().equals(StoredEvent.ERASED)) {
          monitor.knownTopic(event.topic());
        }
        synchronized (Hub.this) {
          audience.forEachTaker(
              event,
              taker -> {
                if (taker.inbox.offer(event)) {
                  idle.add(taker);
                }
              });
          head = event.mark;
        }
      }
      idle.forEach(Subscriber::wake);
    }
  }
}
