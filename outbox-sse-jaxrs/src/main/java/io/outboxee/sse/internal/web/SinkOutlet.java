package io.outboxee.sse.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.sse.ServerSentEvent;
import io.outboxee.sse.internal.hub.Outlet;
import io.outboxee.sse.internal.hub.Subscriber;
import io.outboxee.sse.internal.hub.Unsent;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.SseEventSink;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends to a JAX-RS sink, an event at a time, so that the server buffers no more than that. */
final class SinkOutlet implements Outlet {

  private final SseEventSink sink;
  private final CleanCalls calls;
  private final Consumer<Throwable> onError;
  private final Runnable onClose;

  private Runnable wake = () -> {};
  private CompletableFuture<?> sent = CompletableFuture.completedFuture(null);

  SinkOutlet(SseEventSink sink, CleanCalls calls, Consumer<Throwable> onError, Runnable onClose) {
    this.sink = sink;
    this.calls = calls;
    this.onError = onError;
    this.onClose = onClose;
  }

  @Override
  public void open(Subscriber subscriber) {
    wake = subscriber::wake;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public boolean flush(Unsent unsent) throws IOException {
    if (sink.isClosed()) {
      throw new IOException("The sink is closed");
    }
    try {
      while (sent.isDone()) {
        sent.join();
        Unsent.Entry next = unsent.take();
        if (next == null) {
          return true;
        }
        var event = new Outbound(next.item().block(), next.item().sharedId() + next.restOfId());
        sent = calls.outsideRequest(() -> sink.send(event)).toCompletableFuture();
        if (!sent.isDone()) {
          sent.whenComplete((result, failure) -> wake.run());
        }
      }
      return false;
    } catch (RuntimeException e) {
      Throwable cause = e.getCause();
      onError.accept(cause == null ? e : cause);
      throw new IOException("The sink failed", e);
    }
  }

  @Override
  public void close() {
    onClose.run();
  }

  /**
   * Data with line breaks, which it frames by itself. RESTEasy, which both servers use, takes a run
   * of line breaks for one, and so would drop blank lines. It looks for them by comparing the whole
   * {@code int} of a write, of which a stream keeps only the low byte.
   */
  private record Lines(String text) implements StreamingOutput {
    private static final int UNNOTICED_LINE_FEED = 0x100 | '\n';

    @Override
    public void write(OutputStream data) throws IOException {
      String block = new ServerSentEvent(null, text, null, null, null).format();
      // The server writes the name of the first field, and the end of the block.
      for (byte each : block.substring("data: ".length(), block.length() - 2).getBytes(UTF_8)) {
        data.write(each == '\n' ? UNNOTICED_LINE_FEED : each);
      }
    }
  }

  private record Outbound(ServerSentEvent block, String id) implements OutboundSseEvent {

    @Override
    public String getId() {
      return id;
    }

    @Override
    public @Nullable String getName() {
      return block.name();
    }

    @Override
    public @Nullable String getComment() {
      return null;
    }

    @Override
    public long getReconnectDelay() {
      Duration retry = block.retry();
      return retry == null ? RECONNECT_NOT_SET : retry.toMillis();
    }

    @Override
    public boolean isReconnectDelaySet() {
      return block.retry() != null;
    }

    @Override
    public Class<?> getType() {
      return getData() instanceof Lines ? StreamingOutput.class : String.class;
    }

    @Override
    public Type getGenericType() {
      return getType();
    }

    @Override
    public MediaType getMediaType() {
      return MediaType.TEXT_PLAIN_TYPE.withCharset("UTF-8");
    }

    @Override
    public @Nullable Object getData() {
      String data = block.data();
      return data != null && (data.contains("\n") || data.contains("\r")) ? new Lines(data) : data;
    }
  }
}
