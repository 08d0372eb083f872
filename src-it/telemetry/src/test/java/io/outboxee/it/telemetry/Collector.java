package io.outboxee.it.telemetry;

import com.google.protobuf.InvalidProtocolBufferException;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.MetricsData;
import io.opentelemetry.proto.metrics.v1.ResourceMetrics;
import io.opentelemetry.proto.resource.v1.Resource;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.TracesData;
import io.outboxee.it.harness.Io;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** Takes what servers export over OTLP. Each export request has the form of its data message. */
final class Collector implements AutoCloseable {

  /** A span, and the service that it came from. */
  record Exported(String service, Span span) {

    String attribute(String key) {
      return attributes(span.getAttributesList()).get(key);
    }

    String traceId() {
      return HexFormat.of().formatHex(span.getTraceId().toByteArray());
    }
  }

  private final HttpServer http =
      Io.get(
          () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
  private final List<Exported> spans = new CopyOnWriteArrayList<>();
  private final Map<String, Map<String, Double>> metrics = new ConcurrentHashMap<>();

  private volatile Exception unreadable;

  Collector() {
    take(
        "/v1/traces", body -> TracesData.parseFrom(body).getResourceSpansList().forEach(this::add));
    take(
        "/v1/metrics",
        body -> MetricsData.parseFrom(body).getResourceMetricsList().forEach(this::add));
    http.start();
  }

  String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  List<Exported> spans() {
    checkReadable();
    return spans;
  }

  /** A service's last export, under the names that Prometheus gives to what comes over OTLP. */
  Map<String, Double> metrics(String service) {
    checkReadable();
    return metrics.getOrDefault(service, Map.of());
  }

  @Override
  public void close() {
    http.stop(0);
  }

  private void checkReadable() {
    if (unreadable != null) {
      throw new IllegalStateException("An export could not be read", unreadable);
    }
  }

  private void take(String path, Reader reader) {
    http.createContext(
        path,
        exchange -> {
          try (exchange) {
            InputStream body = exchange.getRequestBody();
            boolean zipped = exchange.getRequestHeaders().containsKey("Content-Encoding");
            reader.read((zipped ? new GZIPInputStream(body) : body).readAllBytes());
            exchange.sendResponseHeaders(200, -1);
          } catch (InvalidProtocolBufferException | RuntimeException e) {
            unreadable = e;
          }
        });
  }

  private void add(ResourceSpans batch) {
    String service = service(batch.getResource());
    spans.addAll(
        batch.getScopeSpansList().stream()
            .flatMap(scope -> scope.getSpansList().stream())
            .map(span -> new Exported(service, span))
            .toList());
  }

  private void add(ResourceMetrics batch) {
    Map<String, Double> values = new HashMap<>();
    batch.getScopeMetricsList().stream()
        .filter(scope -> scope.getScope().getName().equals("io.outboxee"))
        .flatMap(scope -> scope.getMetricsList().stream())
        .forEach(metric -> add(metric, values));
    metrics.put(service(batch.getResource()), values);
  }

  private static void add(Metric metric, Map<String, Double> values) {
    String name =
        metric.getName().replace('.', '_') + (metric.getUnit().equals("s") ? "_seconds" : "");
    for (var point : metric.getSum().getDataPointsList()) {
      values.put(name + "_total" + tags(point.getAttributesList()), (double) point.getAsInt());
    }
    for (var point : metric.getGauge().getDataPointsList()) {
      values.put(name + tags(point.getAttributesList()), point.getAsDouble());
    }
    for (var point : metric.getHistogram().getDataPointsList()) {
      values.put(name + "_count" + tags(point.getAttributesList()), (double) point.getCount());
      values.put(name + "_sum" + tags(point.getAttributesList()), point.getSum());
    }
  }

  private static String tags(List<KeyValue> attributes) {
    return attributes(attributes).entrySet().stream()
        .map(tag -> " " + tag)
        .collect(Collectors.joining());
  }

  private static String service(Resource resource) {
    return attributes(resource.getAttributesList()).get("service.name");
  }

  private static Map<String, String> attributes(List<KeyValue> attributes) {
    return attributes.stream()
        .collect(
            Collectors.toMap(
                KeyValue::getKey,
                each ->
                    each.getValue().getAllFields().values().stream()
                        .map(Object::toString)
                        .collect(Collectors.joining())));
  }

  private interface Reader {
    void read(byte[] body) throws IOException;
  }
}
