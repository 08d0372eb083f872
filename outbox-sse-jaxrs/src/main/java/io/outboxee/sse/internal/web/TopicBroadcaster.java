package io.outboxee.sse.internal.web;

import io.outboxee.sse.Notice;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.internal.hub.Hub;
import io.outboxee.sse.internal.hub.Permit;
import io.outboxee.sse.internal.hub.Subscriber;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.SseBroadcaster;
import jakarta.ws.rs.sse.SseEventSink;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes each of its sinks a subscriber of a topic. Its lock guards which sinks those are. */
final class TopicBroadcaster implements SseBroadcaster {

  private final String topic;
  private final Hub hub;
  private final CleanCalls calls;
  private final Supplier<Caller> caller;
  private final Consumer<Notice> send;
  private final List<BiConsumer<SseEventSink, Throwable>> onError = new CopyOnWriteArrayList<>();
  private final List<Consumer<SseEventSink>> onClose = new CopyOnWriteArrayList<>();
  private final Map<SseEventSink, Subscriber> sinks = new HashMap<>();

  private volatile boolean closed;
  private boolean closesSinks = true;

  /** What the request that registers a sink asks for, and may have. */
  record Caller(StreamRequest request, Permit permit, RequestSession session) {}

  /** The supplier is asked on the thread that registers a sink. */
  TopicBroadcaster(
      String topic, Hub hub, CleanCalls calls, Supplier<Caller> caller, Consumer<Notice> send) {
    this.topic = topic;
    this.hub = hub;
    this.calls = calls;
    this.caller = caller;
    this.send = send;
  }

  @Override
  public void onError(BiConsumer<SseEventSink, Throwable> listener) {
    onError.add(listener);
  }

  @Override
  public void onClose(Consumer<SseEventSink> listener) {
    onClose.add(listener);
  }

  @Override
  public synchronized void register(SseEventSink sink) {
    checkOpen();
    if (!sinks.containsKey(sink)) {
      Caller asking = caller.get();
      var outlet =
          new SinkOutlet(
              sink, calls, failure -> failed(sink, failure), () -> ended(sink, asking.session));
      Runnable connected = hub.trace(asking.request);
      sinks.put(sink, hub.connect(asking.request, asking.permit, outlet));
      connected.run();
    }
  }

  @Override
  public CompletionStage<?> broadcast(OutboundSseEvent event) {
    checkOpen();
    Object data = event.getData();
    if (data != null) {
      boolean isText = MediaType.TEXT_PLAIN_TYPE.isCompatible(event.getMediaType());
      Notice notice =
          Notice.of(topic, isText ? data.toString() : data)
              .name(Objects.requireNonNullElse(event.getName(), "message"));
      if (event.getId() != null) {
        notice = notice.id(event.getId());
      }
      if (event.isReconnectDelaySet()) {
        notice = notice.retry(Duration.ofMillis(event.getReconnectDelay()));
      }
      send.accept(notice);
    }
    return CompletableFuture.completedStage(null);
  }

  @Override
  public void close() {
    close(true);
  }

  @Override
  public synchronized void close(boolean cascading) {
    if (!closed) {
      closed = true;
      closesSinks = cascading;
      List.copyOf(sinks.values()).forEach(cascading ? Subscriber::finish : Subscriber::close);
    }
  }

  private void failed(SseEventSink sink, Throwable failure) {
    for (var listener : onError) {
      calls.runLogged("A broadcaster's onError callback", () -> listener.accept(sink, failure));
    }
  }

  private void ended(SseEventSink sink, RequestSession session) {
    boolean closes;
    synchronized (this) {
      sinks.remove(sink);
      closes = closesSinks;
    }
    if (closes) {
      session.detachIfEnded();
      sink.close();
      for (var listener : onClose) {
        calls.runLogged("A broadcaster's onClose callback", () -> listener.accept(sink));
      }
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("This broadcaster is closed. Ask Streams for another.");
    }
  }
}
