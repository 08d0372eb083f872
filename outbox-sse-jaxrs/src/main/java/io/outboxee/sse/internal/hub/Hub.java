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
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This node's subscribers, and the way of events into their inboxes. Safe on any thread: its lock
 * guards who is subscribed and where the log stands, and is never held while anything is written.
 */
public final class Hub implements StreamStatus {

  private static final int REPLAY_SWEEPS = 10;
  private static final Duration FOR_EVER = ChronoUnit.CENTURIES.getDuration();

  /** How long a client whose stream ended for its age may take to return, besides its delay. */
  private static final Duration RETURN = Duration.ofSeconds(10);

  /**
   * Weld fails, and leaves its contexts on a thread of the server, if a response ends while its
   * session is being invalidated. No event says when that is over.
   */
  static final Duration AFTER_LOGOUT = Duration.ofMillis(250);

  final HubSettings settings;
  final Threads threads;
  final Executor context;
  final Pages pages;
  final Item greeting;
  final StreamMonitor monitor;

  private final EventLog log;
  private final Item.JsonReader json;
  private final Revocations follower;
  private final Audience audience = new Audience();
  private final Holders holders = new Holders();
  private final Replay replay;
  private final Handover handover = new Handover();
  private final Set<Subscriber> subscribers = new HashSet<>();
  private final Set<Subscriber> connections = new HashSet<>();

  /** Random, so that a serial number from another node or an earlier run is out of range. */
  private final long firstSerial = ThreadLocalRandom.current().nextLong(1, 1L << 56);

  private long serial = firstSerial;
  private long dropped;
  private @Nullable Mark head;
  private boolean expiryDue;
  private boolean closed;

  /**
   * A hub that does not follow the log until it is started.
   *
   * @param context runs the part of a turn that calls a predicate, on the calling thread
   */
  public Hub(
      EventLog log,
      HubSettings settings,
      Threads threads,
      Executor context,
      Item.JsonReader json,
      StreamMonitor monitor) {
    this.log = log;
    this.monitor = monitor;
    this.settings = settings;
    this.threads = threads;
    this.json = json;
    this.context = context;
    pages = new Pages(this::read, threads, json);
    replay = new Replay(settings::replayOf);
    greeting = new Item.Signal(settings.reconnectDelay());
    follower = new Revocations(this::revoke, new Handoff(threads, new Fanout()));
  }

  /** Follows the log. */
  public void start() {
    monitor.watch(this::connections, this::subscribers);
    log.follow(follower);
  }

  /** Ends every stream, and any that begins later. */
  public void stop() {
    log.unfollow(follower);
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

  /** Whether it has been stopped, so that its threads take no more work. */
  public synchronized boolean isStopped() {
    return closed;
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

  /** The request with its predicate replaced by what the guard makes of it, if it has one. */
  public static StreamRequest guarded(
      StreamRequest request, UnaryOperator<Predicate<StreamEvent>> guard) {
    return Selector.hasPredicate(request)
        ? request.withoutPredicates().filter(guard.apply(request.filter()))
        : request;
  }

  /** Streams to a client, with heartbeats, for at most the maximum age. */
  public Subscriber connect(StreamRequest request, Permit permit, Outlet outlet) {
    Subscriber subscriber = join(request, permit, outlet, true);
    Optional<Duration> loginAge = settings.loginMaxAge().filter(age -> permit.isRechecked());
    // Clients that came together would otherwise come back together for ever.
    subscriber.beatFor(
        shorter(settings.maxAge(), loginAge)
            .map(age -> age.minus(age.dividedBy(1000).multipliedBy(jitter())))
            .orElse(FOR_EVER));
    shorter(timeLeft(permit), loginAge).ifPresent(subscriber::closeAfter);
    return subscriber;
  }

  /** Streams to a listener. */
  public Subscriber listen(StreamRequest request, Permit permit, Consumer<StreamEvent> listener) {
    var outlet = new ListenerOutlet(request.filter(), listener);
    Subscriber subscriber = join(request.withoutPredicates(), permit, outlet, false);
    // Heartbeats move its position along, or on a quiet topic that would be purged under it.
    subscriber.beatFor(FOR_EVER);
    timeLeft(permit).ifPresent(subscriber::closeAfter);
    return subscriber;
  }

  /** Silences this node's streams whose permits have this holder, and ends them in a moment. */
  public void revoke(String holder) {
    List<Subscriber> revoked;
    synchronized (this) {
      revoked = holders.revoke(holder);
    }
    if (!revoked.isEmpty()) {
      revoked.forEach(Subscriber::silence);
      threads.after(AFTER_LOGOUT, () -> revoked.forEach(Subscriber::close));
    }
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
      handover.keep(event);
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
      holders.remove(subscriber);
    }
  }

  /** Keeps notices for a client's return. Gives the serial number of the last one sent, or 0. */
  synchronized long handOver(Subscriber subscriber) {
    handover.begin(subscriber.selector.request().topics(), serial);
    threads.after(settings.reconnectDelay().plus(RETURN), this::endHandover);
    return serial == firstSerial ? 0 : serial;
  }

  synchronized void heartbeat(Subscriber subscriber) {
    subscriber.inbox.heartbeat(head);
  }

  /** An event of the stream itself. */
  Item own(String name, String data) {
    return new Item.Passing(Notice.text("", data).name(name), data, json);
  }

  private synchronized void endHandover() {
    handover.endOldest();
  }

  private CompletableFuture<Optional<List<Logged>>> read(Mark mark) {
    return log.after(mark)
        .thenApply(
            page -> {
              page.ifPresent(follower::applyNew);
              return page;
            });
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
    return ThreadLocalRandom.current().nextInt(10, 100);
  }

  private static Optional<Duration> shorter(Optional<Duration> one, Optional<Duration> other) {
    return Stream.concat(one.stream(), other.stream()).min(Duration::compareTo);
  }

  private static Optional<Duration> timeLeft(Permit permit) {
    Instant now = Instant.now();
    return Optional.ofNullable(permit.until())
        .filter(until -> until.isAfter(now.minus(FOR_EVER)) && until.isBefore(now.plus(FOR_EVER)))
        .map(until -> Duration.between(now, until));
  }

  private Subscriber join(
      StreamRequest request, Permit permit, Outlet outlet, boolean isConnection) {
    String after = request.after();
    StreamId start = after == null ? StreamId.NONE : StreamId.parse(after).orElse(null);
    var subscriber = new Subscriber(this, new Selector(request), permit, start, outlet);
    if (!admit(subscriber, start == null ? 0 : start.notice(), isConnection)) {
      subscriber.close();
    }
    subscriber.start();
    return subscriber;
  }

  private synchronized boolean admit(Subscriber subscriber, long notice, boolean isConnection) {
    Permit permit = subscriber.permit;
    if ((isConnection ? isFull() : closed) || permit.hasExpired() || holders.isRevoked(permit)) {
      return false;
    }
    if (isConnection) {
      connections.add(subscriber);
    }
    subscribers.add(subscriber);
    audience.add(subscriber);
    holders.add(subscriber);
    if (head == null) {
      subscriber.cameEarly();
    } else {
      subscriber.inbox.restart(head);
    }
    missed(subscriber.selector, notice).forEach(kept -> offer(kept, subscriber));
    return true;
  }

  /** The kept notices after a client's last one, in order. */
  private List<Item.Passing> missed(Selector selector, long notice) {
    long last = notice > firstSerial && notice <= serial ? notice : firstSerial;
    boolean returns = selector.request().after() != null;
    return Stream.concat(
            replay.after(last, selector).stream(),
            returns ? handover.after(last, selector).stream() : Stream.empty())
        .distinct()
        .sorted(Comparator.comparingLong(kept -> kept.serial))
        .toList();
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
      all.forEach(Subscriber::dropOutdated);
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
