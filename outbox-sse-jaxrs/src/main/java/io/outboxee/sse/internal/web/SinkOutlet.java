package io.outboxee.sse.internal.web;

import io.outboxee.sse.ServerSentEvent;
import io.outboxee.sse.internal.hub.Outlet;
import io.outboxee.sse.internal.hub.Subscriber;
import io.outboxee.sse.internal.hub.Unsent;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.SseEventSink;
import java.io.IOException;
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
      return String.class;
    }

    @Override
    public Type getGenericType() {
      return String.class;
    }

    @Override
    public MediaType getMediaType() {
      return MediaType.TEXT_PLAIN_TYPE.withCharset("UTF-8");
    }

    @Override
    public @Nullable Object getData() {
      return block.data();
    }
  }
}
