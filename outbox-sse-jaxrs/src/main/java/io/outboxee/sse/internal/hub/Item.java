package io.outboxee.sse.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.StoredEvent;
import io.outboxee.sse.Notice;
import io.outboxee.sse.ServerSentEvent;
import io.outboxee.sse.StreamEvent;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something to send: a stored event, a notice or a signal of the stream itself. All subscribers
 * share it, and the first that writes it frames it for the rest.
 */
public abstract sealed class Item {

  private volatile byte @Nullable [] frame;

  /** What is sent, without the id. */
  public abstract ServerSentEvent block();

  /** The start of the id, which is the same for every subscriber. */
  public String sharedId() {
    return "";
  }

  /** The bytes up to the end of {@link #sharedId}. The rest of the id and a blank line follow. */
  public final byte[] frame() {
    byte[] framed = frame;
    if (framed == null) {
      String block = block().format();
      framed = (block.substring(0, block.length() - 1) + "id: " + sharedId()).getBytes(UTF_8);
      frame = framed;
    }
    return framed;
  }

  /** Reads JSON as a type. */
  @FunctionalInterface
  public interface JsonReader {
    /** Reads the text. */
    Object read(String json, Class<?> type);

    /** Reads the payload of an event of the log. */
    default Object read(StoredEvent event, Class<?> type) {
      return read(event.json(), type);
    }

    /** Reads each event with the codec that wrote it. */
    static JsonReader of(PayloadFormat format) {
      return new JsonReader() {
        @Override
        public Object read(String json, Class<?> type) {
          return format.read(json, type);
        }

        @Override
        public Object read(StoredEvent event, Class<?> type) {
          return format.read(event, type);
        }
      };
    }
  }

  /** A block without data, which moves a client's id and raises no event. */
  static final class Signal extends Item {
    static final Signal HEARTBEAT = new Signal(null);

    private final @Nullable Duration retry;

    Signal(@Nullable Duration retry) {
      this.retry = retry;
    }

    @Override
    public ServerSentEvent block() {
      return new ServerSentEvent(null, null, null, retry, null);
    }
  }

  /** An item that filters and listeners see. */
  abstract static sealed class Event extends Item implements StreamEvent {
    private final JsonReader json;
    private volatile @Nullable Object read;

    Event(JsonReader json) {
      this.json = json;
    }

    /** About how many bytes it takes in memory. */
    abstract int weight();

    Object read(JsonReader json, Class<?> type) {
      return json.read(data(), type);
    }

    @Override
    public final <T> T as(Class<T> type) {
      Object value = read;
      if (value == null || value.getClass() != type) {
        value = read(json, type);
        read = value;
      }
      return type.cast(value);
    }

    @Override
    public final String toString() {
      return name() + " on " + topic();
    }
  }

  /** An event of the log. */
  static final class Stored extends Event {
    final Mark mark;
    private final StoredEvent event;
    private final int weight;

    Stored(Logged logged, JsonReader json) {
      super(json);
      mark = logged.mark();
      event = logged.event();
      weight = event.weight();
    }

    @Override
    public ServerSentEvent block() {
      return ServerSentEvent.of(name(), data());
    }

    @Override
    Object read(JsonReader json, Class<?> type) {
      return json.read(event, type);
    }

    @Override
    public String sharedId() {
      return StreamId.of(mark);
    }

    @Override
    int weight() {
      return weight;
    }

    @Override
    public String topic() {
      return event.topic();
    }

    @Override
    public String name() {
      return event.kind().name();
    }

    @Override
    public String id() {
      return event.id();
    }

    @Override
    public @Nullable String key() {
      return event.key();
    }

    @Override
    public Map<String, String> headers() {
      return event.headers();
    }

    @Override
    public String data() {
      return event.json();
    }

    @Override
    public String position() {
      return sharedId();
    }
  }

  /** An event that is not stored. */
  static final class Passing extends Event {
    private static final int OVERHEAD = 200;

    /** Ascends in the order of sending. Set under the hub's lock, before anyone else sees it. */
    long serial;

    private final Notice notice;
    private final String text;
    private final ServerSentEvent block;
    private final int weight;

    Passing(Notice notice, String text, JsonReader json) {
      super(json);
      this.notice = notice;
      this.text = text;
      block = new ServerSentEvent(notice.name(), text, null, notice.retry(), null);
      weight = OVERHEAD + frame().length;
    }

    @Override
    public ServerSentEvent block() {
      return block;
    }

    @Override
    int weight() {
      return weight;
    }

    @Override
    public String topic() {
      return notice.topic();
    }

    @Override
    public String name() {
      return notice.name();
    }

    @Override
    public @Nullable String id() {
      return notice.id();
    }

    @Override
    public @Nullable String key() {
      return notice.key();
    }

    @Override
    public Map<String, String> headers() {
      return notice.headers();
    }

    @Override
    public String data() {
      return text;
    }

    @Override
    public @Nullable String position() {
      return null;
    }
  }
}
