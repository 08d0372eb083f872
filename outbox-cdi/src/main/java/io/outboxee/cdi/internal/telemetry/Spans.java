package io.outboxee.cdi.internal.telemetry;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.support.Limits;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spans by OpenTelemetry's conventions for messaging. An event carries its trace in the W3C headers
 * whatever the server's propagators are, so that every node and broker reads it, and no baggage is
 * stored. No span has a payload, a key, a header or an exception's message, which may quote them.
 */
final class Spans implements Monitor {

  private static final String MESSAGE_ID = "messaging.message.id";

  private final Tracer tracer;
  private final W3CTraceContextPropagator w3c = W3CTraceContextPropagator.getInstance();
  private final Headers getter = new Headers();
  private final Warning warning = new Warning(Spans.class);

  Spans(Tracer tracer) {
    this.tracer = tracer;
  }

  static Optional<Spans> find(BeanManager manager) {
    return Telemetry.bean(manager, OpenTelemetry.class)
        .map(api -> new Spans(api.getTracer(Telemetry.SCOPE)));
  }

  /** Stages an event with the headers of a new span, unless it came with those of another. */
  void send(Staged staged, Consumer<Staged> stage) {
    StoredEvent event = staged.event();
    SpanContext given = origin(event);
    Span span =
        start(
            operation("send", "send", Set.of(event.topic()), SpanKind.PRODUCER)
                .setAttribute(MESSAGE_ID, event.id())
                .addLink(given));
    try {
      stage.accept(given.isValid() ? staged : withHeadersOf(span, staged));
    } catch (RuntimeException e) {
      fail(span, e);
      throw e;
    } finally {
      end(span);
    }
  }

  /** The span of one event goes on in that event's trace. A batch has its own, with links. */
  @Override
  @SuppressWarnings("MustBeClosedChecker") // The ending closes the scope.
  public Ending calling(String consumer, List<Logged> events) {
    Set<String> topics = new HashSet<>(2);
    events.forEach(logged -> topics.add(logged.event().topic()));
    SpanBuilder builder =
        operation("process", "process", topics, SpanKind.CONSUMER)
            .setAttribute("messaging.consumer.group.name", consumer);
    if (events.size() == 1) {
      StoredEvent event = events.get(0).event();
      SpanContext origin = origin(event);
      builder.setParent(Context.root().with(Span.wrap(origin))).addLink(origin);
      builder.setAttribute(MESSAGE_ID, event.id());
    } else {
      builder.setNoParent().setAttribute("messaging.batch.message_count", events.size());
      for (Logged logged : events) {
        StoredEvent event = logged.event();
        builder.addLink(origin(event), Attributes.builder().put(MESSAGE_ID, event.id()).build());
      }
    }
    Span span = start(builder);
    Scope scope = span.makeCurrent();
    return (result, cause) -> {
      scope.close();
      if (result != Result.DELIVERED) {
        fail(span, cause);
      }
      end(span);
    };
  }

  /** Clients may choose the topics, so those stay out of the span's name. */
  Runnable subscribing(Set<String> topics, boolean resumes) {
    Span span =
        start(
            operation("subscribe", "receive", Set.of(), SpanKind.INTERNAL)
                .setAttribute(
                    AttributeKey.stringArrayKey("outbox.stream.topics"), List.copyOf(topics))
                .setAttribute("outbox.stream.resumes", resumes));
    return () -> end(span);
  }

  @Override
  public String toString() {
    return "OpenTelemetry traces";
  }

  /** Samplers and processors run here and in {@link #end}, and must not fail an event. */
  private Span start(SpanBuilder builder) {
    try {
      return builder.startSpan();
    } catch (RuntimeException | LinkageError e) {
      report(e);
      return Span.getInvalid();
    }
  }

  private void end(Span span) {
    try {
      span.end();
    } catch (RuntimeException | LinkageError e) {
      report(e);
    }
  }

  private void report(Throwable cause) {
    warning.log(
        "A sampler or span processor failed on a span of the outbox, which goes on without it.",
        cause);
  }

  private SpanBuilder operation(String name, String type, Set<String> topics, SpanKind kind) {
    String topic = topics.size() == 1 ? topics.iterator().next() : null;
    SpanBuilder builder =
        tracer
            .spanBuilder(topic == null ? name : name + " " + topic)
            .setSpanKind(kind)
            .setAttribute("messaging.system", "outbox")
            .setAttribute("messaging.operation.name", name)
            .setAttribute("messaging.operation.type", type);
    return topic == null ? builder : builder.setAttribute("messaging.destination.name", topic);
  }

  /** Invalid if the event has no trace. A builder ignores a link to that. */
  private SpanContext origin(StoredEvent event) {
    return Span.fromContext(w3c.extract(Context.root(), event.headers(), getter)).getSpanContext();
  }

  private Staged withHeadersOf(Span span, Staged staged) {
    StoredEvent event = staged.event();
    Map<String, String> headers = new HashMap<>(event.headers());
    w3c.inject(Context.root().with(span), headers, (same, name, value) -> headers.put(name, value));
    if (!Limits.allows(headers)) {
      return staged;
    }
    return new Staged(
        new StoredEvent(
            event.id(),
            event.kind(),
            event.topic(),
            event.key(),
            event.keyHash(),
            Map.copyOf(headers),
            event.payload()),
        staged.deliverAt(),
        staged.givenId());
  }

  private static void fail(Span span, @Nullable Throwable cause) {
    span.setStatus(StatusCode.ERROR);
    span.setAttribute("error.type", cause == null ? "_OTHER" : cause.getClass().getName());
  }

  private static final class Headers implements TextMapGetter<Map<String, String>> {

    @Override
    public Iterable<String> keys(Map<String, String> headers) {
      return headers.keySet();
    }

    @Override
    public @Nullable String get(@Nullable Map<String, String> headers, String name) {
      return headers == null ? null : headers.get(name);
    }
  }
}
