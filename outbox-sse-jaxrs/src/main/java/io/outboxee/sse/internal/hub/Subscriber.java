package io.outboxee.sse.internal.hub;

import io.outboxee.spi.Mark;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.Streams;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One stream. Any thread may wake or close it. It then takes turns on the writers, one at a time,
 * and only those turns touch its cursor and its outlet.
 */
public final class Subscriber implements Streams.Subscribed {

  private static final System.Logger LOG = System.getLogger(Subscriber.class.getName());
  private static final Duration GRACE = Duration.ofSeconds(5);
  private static final int IDLE = 0;
  private static final int RUNNING = 1;
  private static final int WOKEN = 2;

  final Selector selector;
  final Permit permit;
  final Inbox inbox;

  private final Hub hub;
  private final Outlet outlet;
  private final Cursor cursor;
  private final Unsent unsent;
  private final boolean malformed;
  private final AtomicInteger state = new AtomicInteger(WOKEN);

  private volatile boolean finishing;
  private volatile boolean closed;
  private volatile long handedOver;
  private volatile Threads.@Nullable Timer timer;
  private volatile Threads.@Nullable Timer deadline;

  private List<Unsent.Entry> items = List.of();
  private boolean hasMore;
  private boolean greeted;
  private boolean placed;
  private boolean early;
  private boolean finished;
  private long lastNotice;
  private String noticePart;

  /** It takes no turn until it is started. The start is null if the client's id is malformed. */
  Subscriber(Hub hub, Selector selector, Permit permit, @Nullable StreamId start, Outlet outlet) {
    this.hub = hub;
    this.selector = selector;
    this.permit = permit;
    this.outlet = outlet;
    malformed = start == null;
    StreamId id = start == null ? StreamId.NONE : start;
    noticePart = StreamId.noticePart(id.notice());
    inbox = new Inbox(hub.settings.buffer());
    unsent = new Unsent(inbox::epoch);
    cursor = new Cursor(id.mark(), inbox, selector, hub.pages, hub.threads, this::wake);
  }

  /** Has it take a turn soon. */
  public void wake() {
    if (state.getAndSet(WOKEN) == IDLE) {
      hub.threads.write(this::run);
    }
  }

  /** Ends it at once. Nothing more is sent, not even what is queued. */
  @Override
  public void close() {
    closed = true;
    silence();
    hub.leave(this);
    cancel(timer);
    cancel(deadline);
    wake();
  }

  /** Ends it once its notices are sent, or soon if its client keeps it waiting. */
  public void finish() {
    timer = hub.threads.after(GRACE, this::close);
    finishing = true;
    wake();
  }

  /** Has it send nothing more, not even what is queued. */
  void silence() {
    unsent.close();
  }

  /** Before it is started: it came before this node had seen the log. */
  void cameEarly() {
    early = cursor.position() == null;
  }

  void start() {
    try {
      outlet.open(this);
    } catch (IOException | RuntimeException e) {
      LOG.log(Level.DEBUG, "A stream ended as it began", e);
      close();
    }
    hub.threads.write(this::run);
  }

  /** After a restart of its inbox: lets go of stored events, even if its writer is held. */
  void dropOutdated() {
    unsent.dropOutdated();
    cursor.dropOutdated();
    wake();
  }

  /** Sends heartbeats until its time is up, and then ends with its position. */
  void beatFor(Duration life) {
    Duration heartbeat = hub.settings.heartbeat();
    boolean last = life.compareTo(heartbeat) <= 0;
    if (!closed) {
      timer =
          hub.threads.after(
              last ? life : heartbeat,
              () -> {
                hub.heartbeat(this);
                if (last) {
                  handedOver = hub.handOver(this);
                  finish();
                } else {
                  beatFor(life.minus(heartbeat));
                  wake();
                }
              });
    }
  }

  /** Closes it then, whatever its client does. */
  void closeAfter(Duration time) {
    deadline = hub.threads.after(time, this::close);
    if (closed) {
      cancel(deadline);
    }
  }

  private static void cancel(Threads.@Nullable Timer timer) {
    if (timer != null) {
      timer.cancel();
    }
  }

  private void run() {
    state.set(RUNNING);
    boolean more = false;
    boolean failed = true;
    try {
      more = !closed && turn();
      failed = false;
    } catch (IOException e) {
      LOG.log(Level.DEBUG, "A stream's client has gone", e);
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "A stream failed and was ended. Its client may resume it.", e);
    } finally {
      if (failed || closed) {
        release();
      } else if (more || !state.compareAndSet(RUNNING, IDLE)) {
        hub.threads.write(this::run);
      }
    }
  }

  /** Its state is never idle again, so it takes no more turns. */
  private void release() {
    close();
    outlet.close();
  }

  private boolean turn() throws IOException {
    if (!outlet.flush(unsent)) {
      return false;
    }
    Mark rewind = unsent.takeRewind();
    if (rewind != null) {
      cursor.rewind(rewind);
    } else if (finished) {
      close();
      return false;
    }
    finished = false;
    items = new ArrayList<>();
    try {
      if (Selector.hasPredicate(selector.request())) {
        hub.context.execute(() -> hasMore = gather());
      } else {
        hasMore = gather();
      }
    } catch (RuntimeException fromFilter) {
      flushGathered();
      throw fromFilter;
    }
    return flushGathered() && (hasMore || finished);
  }

  private boolean flushGathered() throws IOException {
    unsent.put(items, cursor.epoch());
    items = List.of();
    return outlet.flush(unsent);
  }

  /** Gathers this turn's items, and returns whether there are more at once. */
  private boolean gather() {
    Mark torn = unsent.torn();
    if (torn != null) {
      return mend(torn);
    }
    if (!greeted) {
      greet();
    }
    if (early && cursor.position() != null) {
      early = false;
      // Nobody can tell which of the events up to there were published after it came.
      if (!Mark.START.equals(inbox.origin())) {
        reset("unknown");
      }
    }
    boolean last = finishing;
    boolean heartbeat = inbox.takeHeartbeat() || (!placed && cursor.position() != null);
    boolean more = sendNotices();
    last &= !more;
    if (last && handedOver > lastNotice) {
      passNotice(handedOver);
      heartbeat = true;
    }
    more |= cursor.advance(this::send, () -> reset("unknown"));
    if (heartbeat) {
      signal(Item.Signal.HEARTBEAT, "");
    }
    finished = last;
    return more;
  }

  /**
   * Reads a half-sent event again. If it is gone, only the end of the connection can make the
   * client forget that half. The client then resumes from the event before.
   */
  private boolean mend(Mark torn) {
    try {
      return cursor.advance(this::send, this::close);
    } finally {
      Mark position = cursor.position();
      boolean isGone =
          items.isEmpty()
              ? position != null && position.position() >= torn.position()
              : !(items.get(0).item() instanceof Item.Stored first && first.mark.equals(torn));
      if (isGone) {
        close();
      }
    }
  }

  private void greet() {
    greeted = true;
    if (malformed) {
      reset("malformed");
    }
    signal(hub.greeting, "");
  }

  private boolean sendNotices() {
    Inbox.Notices notices = inbox.takeNotices();
    if (notices.dropped() > 0) {
      signal(hub.own(StreamEvent.DROPPED, "{\"count\":" + notices.dropped() + "}"), "");
    }
    for (Item.Passing notice : notices.events()) {
      if (passes(notice)) {
        passNotice(notice.serial);
        signal(notice, StreamId.producerPart(notice.id()));
      }
    }
    return notices.more();
  }

  private void passNotice(long serial) {
    lastNotice = serial;
    noticePart = StreamId.noticePart(serial);
  }

  private void send(Item.Stored event) {
    if (passes(event)) {
      items.add(new Unsent.Entry(event, noticePart, cursor.position()));
    }
  }

  private boolean passes(StreamEvent event) {
    return !closed && selector.request().filter().test(event);
  }

  private void reset(String reason) {
    hub.monitor.reset();
    signal(hub.own(StreamEvent.RESET, "{\"reason\":\"" + reason + "\"}"), "");
  }

  /** Sends an item that has no place in the log, so its id is the cursor's. */
  private void signal(Item item, String producerPart) {
    Mark position = cursor.position();
    placed = position != null;
    items.add(new Unsent.Entry(item, StreamId.of(position) + noticePart + producerPart, null));
  }
}
