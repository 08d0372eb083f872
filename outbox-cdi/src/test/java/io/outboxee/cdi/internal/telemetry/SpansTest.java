package io.outboxee.cdi.internal.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.outboxee.spi.Kind;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.runtime.Monitor.Result;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpansTest {

  private static final Span SAMPLED =
      Span.wrap(
          SpanContext.create(
              "1".repeat(32), "2".repeat(16), TraceFlags.getSampled(), TraceState.getDefault()));

  private final List<Staged> staged = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"startSpan", "end"})
  void aProcessorThatThrowsFailsNoPublisherConsumerOrStream(String failing) {
    Spans spans = failingIn(failing);
    Staged event = withHeaders(0);

    spans.send(event, staged::add);
    assertThat(staged).hasSize(1);
    assertThatNoException()
        .isThrownBy(
            () -> {
              spans
                  .calling("ship", List.of(new Logged(1, 1, 1, event.event())))
                  .ended(Result.DELIVERED, null);
              spans.subscribing(Set.of("orders"), false).run();
            });
  }

  @ParameterizedTest
  @CsvSource({"63, true", "64, false"})
  void aTraceNeverTakesAnEventPastTheLimitOfHeaders(int headers, boolean traced) {
    failingIn("nothing").send(withHeaders(headers), staged::add);

    assertThat(staged.get(0).event().headers()).hasSize(64);
    assertThat(staged.get(0).event().headers().containsKey("traceparent")).isEqualTo(traced);
  }

  private static Staged withHeaders(int count) {
    Map<String, String> headers =
        IntStream.range(0, count).boxed().collect(Collectors.toMap(i -> "h" + i, i -> "v"));
    var kind = new Kind("placed", "Placed", List.of(), 0);
    return new Staged(
        new StoredEvent("1", kind, "orders", null, 0, headers, new byte[0]), null, false);
  }

  /** With builders and spans that throw in the method of this name. */
  private static Spans failingIn(String failing) {
    return new Spans(name -> stub(SpanBuilder.class, failing));
  }

  private static <T> T stub(Class<T> type, String failing) {
    InvocationHandler handler =
        (self, method, arguments) -> {
          if (method.getName().equals(failing)) {
            throw new IllegalStateException("No request is active");
          }
          if (type == Span.class) {
            return method.invoke(SAMPLED, arguments);
          }
          return method.getName().equals("startSpan") ? stub(Span.class, failing) : self;
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
