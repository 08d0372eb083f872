package io.outboxee.it.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Span.SpanKind;
import io.opentelemetry.proto.trace.v1.Status.StatusCode;
import io.outboxee.PermanentFailure;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.telemetry.Collector.Exported;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TracesIT extends OnNodes {

  private final String trace = UUID.randomUUID().toString().replace("-", "");
  private final String traceparent = "00-" + trace + "-00000000000000aa-01";

  @ParameterizedTest
  @EnumSource
  void oneTraceRunsFromTheRequestToTheConsumerOnAnotherNodeAndOn(ServerKind kind) {
    String name = "traced-" + kind;
    other(kind).post("consumers/" + name);
    node(kind).post("orders?note=follow-up&topic=" + name, "traceparent", traceparent);

    Exported request =
        one(each -> isIn(each) && each.span().getKind() == SpanKind.SPAN_KIND_SERVER);
    Exported send = childOf(request);
    Exported process = childOf(send);
    assertThat(List.of(request, send))
        .allMatch(each -> each.service().equals(node(kind).service()));
    assertThat(process.service()).isEqualTo(other(kind).service());
    assertOperation(send, "send", name, SpanKind.SPAN_KIND_PRODUCER);
    assertOperation(process, "process", name, SpanKind.SPAN_KIND_CONSUMER);
    assertThat(process.attribute("messaging.consumer.group.name")).isEqualTo(name);
    assertThat(process.attribute("messaging.message.id"))
        .isNotNull()
        .isEqualTo(send.attribute("messaging.message.id"));
    assertOperation(childOf(process), "send", "follow-ups", SpanKind.SPAN_KIND_PRODUCER);
  }

  @ParameterizedTest
  @EnumSource
  void eventKeepsTheTraceThatItCameWithAndItsFailureQuotesNothing(ServerKind kind) {
    String name = "failing-" + kind;
    node(kind).post("consumers/" + name);
    node(kind).post("orders?note=secret-poison&topic=" + name + "&traceparent=" + traceparent);

    Exported process = one(this::isIn);
    assertThat(process.span().getName()).isEqualTo("process " + name);
    assertThat(process.span().getStatus().getCode()).isEqualTo(StatusCode.STATUS_CODE_ERROR);
    assertThat(process.attribute("error.type")).isEqualTo(PermanentFailure.class.getName());
    assertThat(List.of(process, named("send " + name, 1).get(0)).toString())
        .doesNotContain("secret");
  }

  @ParameterizedTest
  @EnumSource
  void batchStaysWholeAndLinksToEachOfItsEvents(ServerKind kind) {
    String name = "batched-" + kind;
    node(kind).post("consumers/" + name + "/batches");
    other(kind).post("orders?count=5&topic=" + name);

    List<Exported> sends = named("send " + name, 5);
    Exported batch = named("process " + name, 1).get(0);
    assertThat(batch.attribute("messaging.batch.message_count")).isEqualTo("5");
    assertThat(batch.span().getLinksList())
        .map(Span.Link::getSpanId)
        .containsExactlyInAnyOrderElementsOf(
            sends.stream().map(each -> each.span().getSpanId()).toList());
    node(kind).awaitMetrics(Map.of("outbox_delivered_total consumer=" + name, 5));
  }

  private static void assertOperation(Exported each, String name, String topic, SpanKind kind) {
    assertThat(each.span().getName()).isEqualTo(name + " " + topic);
    assertThat(each.span().getKind()).isEqualTo(kind);
    assertThat(each.span().getStatus().getCode()).isEqualTo(StatusCode.STATUS_CODE_UNSET);
    assertThat(each.attribute("messaging.system")).isEqualTo("outbox");
    assertThat(each.attribute("messaging.operation.type")).isEqualTo(name);
    assertThat(each.attribute("messaging.destination.name")).isEqualTo(topic);
  }

  private boolean isIn(Exported each) {
    return each.traceId().equals(trace);
  }

  private Exported childOf(Exported parent) {
    return one(
        each -> isIn(each) && each.span().getParentSpanId().equals(parent.span().getSpanId()));
  }

  private static Exported one(Predicate<Exported> which) {
    return await(which, 1).get(0);
  }

  static List<Exported> named(String name, int count) {
    return await(each -> each.span().getName().equals(name), count);
  }

  private static List<Exported> await(Predicate<Exported> which, int count) {
    return Io.await(count + " spans")
        .until(
            () -> cluster.collector().spans().stream().filter(which).toList(),
            found -> found.size() == count);
  }
}
