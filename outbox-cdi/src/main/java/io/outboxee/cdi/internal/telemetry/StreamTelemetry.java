package io.outboxee.cdi.internal.telemetry;

import io.outboxee.spi.StreamMonitor;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The metrics and the spans of streams. */
final class StreamTelemetry implements StreamMonitor {

  private final Series series;
  private final @Nullable Spans spans;
  private volatile ToIntFunction<String> subscribers = topic -> 0;

  StreamTelemetry(Series series, @Nullable Spans spans) {
    this.series = series;
    this.spans = spans;
  }

  @Override
  public void watch(IntSupplier connections, ToIntFunction<String> subscribersOfTopic) {
    subscribers = subscribersOfTopic;
    series.show(Instrument.STREAM_CONNECTIONS, "", connections::getAsInt);
    series.add(Instrument.STREAM_DROPS, "", 0);
    series.add(Instrument.STREAM_RESETS, "", 0);
  }

  @Override
  public void knownTopic(String topic) {
    series.show(Instrument.STREAM_SUBSCRIBERS, topic, () -> subscribers.applyAsInt(topic));
  }

  @Override
  public Runnable subscribing(Set<String> topics, boolean resumes) {
    return spans == null ? () -> {} : spans.subscribing(topics, resumes);
  }

  @Override
  public void dropped(long count) {
    series.add(Instrument.STREAM_DROPS, "", count);
  }

  @Override
  public void reset() {
    series.add(Instrument.STREAM_RESETS, "", 1);
  }
}
