package io.outboxee.admin.internal.json;

import io.outboxee.EventReport;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An event, and what each consumer did with it. */
public record ReportJson(
    EventJson event,
    @Nullable Map<String, String> headers,
    @Nullable String json,
    List<HandlingJson> consumers)
    implements Body {

  /** Copies a report, with as much of its errors as {@code shown} leaves. */
  public static ReportJson of(EventReport report, UnaryOperator<String> shown) {
    return new ReportJson(
        EventJson.of(report.event()),
        report.headers(),
        report.json(),
        report.consumers().stream().map(handling -> HandlingJson.of(handling, shown)).toList());
  }

  /** The same without the headers and the payload, which only operators see. */
  public ReportJson withoutContent() {
    return new ReportJson(event, null, null, consumers);
  }
}
