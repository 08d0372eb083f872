package io.outboxee.sse.internal.hub;

import io.outboxee.spi.Mark;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.Streams;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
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
  final Inbox inbox;

  private final Hub hub;
  private final Outlet outlet;
  private final Cursor cursor;
  private final boolean malformed;
  private final AtomicInteger state = new AtomicInteger(WOKEN);

  private volatile boolean finishing;
  private volatile boolean closed;
  private volatile Threads.@Nullable Timer timer;

  private boolean greeted;
  private boolean placed;
  private boolean early;
  private boolean finished;
  private String noticePart;

  /** It takes no turn until it is started. The start is null if the client's id is malformed. */
  Subscriber(Hub hub, Selector selector, @Nullable StreamId start, Outlet outlet) {
    this.hub = hub;
    this.selector = selector;
    this.outlet = outlet;
    malformed = start == null;
    StreamId id = start == null ? StreamId.NONE : start;
    noticePart = StreamId.noticePart(id.notice());
    inbox = new Inbox(hub.settings.buffer());
    cursor = new Cursor(id.mark(), inbox, selector, hub.pages, hub.threads, this::wake);
  }

  /** Has it take a turn soon. */
  public void wake() {
    if (state.getAndSet(WOKEN) == IDLE) {
      hub.threads.write(this::run);
    }
  }

  @Override
  public void close() {
    closed = true;
    hub.leave(this);
    Threads.Timer pending = timer;
    if (pending != null) {
      pending.cancel();
    }
    wake();
  }

  /** Ends it once its notices are sent, or soon if its client keeps it waiting. */
  public void finish() {
    timer = hub.threads.after(GRACE, this::close);
    finishing = true;
    wake();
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
                  finish();
                } else {
                  beatFor(life.minus(heartbeat));
                  wake();
                }
              });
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
    if (!outlet.flush()) {
      return false;
    }
    if (finished) {
      close();
      return false;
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
    boolean more;
    try {
      more = sendNotices();
      last &= !more;
      more |= cursor.advance(this::send, () -> reset("unknown"));
    } catch (RuntimeException fromFilter) {
      outlet.flush();
      throw fromFilter;
    }
    if (heartbeat) {
      signal(Item.Signal.HEARTBEAT, "");
    }
    finished = last;
    return outlet.flush() && (more || finished);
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
        noticePart = StreamId.noticePart(notice.serial);
        signal(notice, StreamId.producerPart(notice.id()));
      }
    }
    return notices.more();
  }

  private void send(Item.Stored event) {
    if (passes(event)) {
      outlet.add(event, noticePart);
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
    if (!closed) {
      Mark position = cursor.position();
      placed = position != null;
      outlet.add(item, StreamId.of(position) + noticePart + producerPart);
    }
  }
}
