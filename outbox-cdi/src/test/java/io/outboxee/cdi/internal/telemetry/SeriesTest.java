package io.outboxee.cdi.internal.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class SeriesTest {

  private final Memory memory = new Memory();

  @Test
  void topicsMadeFromDataShareOneSeriesPastTheLimit() {
    var series = new Series(List.of(memory));
    for (int i = 0; i < 2000; i++) {
      series.add(Instrument.PUBLISHED, "user-" + i, 1);
      series.show(Instrument.STREAM_SUBSCRIBERS, "user-" + i, () -> 1);
    }
    series.add(Instrument.PUBLISHED, "user-0", 1);
    assertThat(memory.gauges).hasSize(200);
    assertThat(memory.totals)
        .hasSize(201)
        .containsEntry(Map.of("topic", "user-0"), 2L)
        .containsEntry(Map.of("topic", "(other)"), 1800L);
  }

  @Test
  void apiThatRefusesASeriesFailsNobodyAndIsNotAskedAgain() {
    var refusing = new Memory();
    refusing.refuses = true;
    var series = new Series(List.of(refusing, memory));
    series.add(Instrument.DELIVERED, "ship", 1);
    refusing.refuses = false;
    series.add(Instrument.DELIVERED, "ship", 2);
    assertThat(memory.totals).containsExactly(Map.entry(Map.of("consumer", "ship"), 3L));
    assertThat(refusing.totals).isEmpty();
  }

  @Test
  void closingLeavesNoGaugeEvenOneThatComesLate() {
    var series = new Series(List.of(memory));
    series.show(Instrument.DEAD, "ship", () -> 1);
    assertThat(memory.gauges).hasSize(1);
    series.close();
    series.show(Instrument.DEAD, "late", () -> 1);
    assertThat(memory.gauges).isEmpty();
  }

  private static final class Memory implements Meters {

    final Map<Map<String, String>, Long> totals = new HashMap<>();
    final Map<Map<String, String>, DoubleSupplier> gauges = new HashMap<>();
    boolean refuses;

    @Override
    public LongConsumer counter(Instrument instrument, Map<String, String> tags) {
      if (refuses) {
        throw new IllegalArgumentException("Another application has this name with other tags");
      }
      return amount -> totals.merge(tags, amount, Long::sum);
    }

    @Override
    public LongConsumer timer(Instrument instrument, Map<String, String> tags) {
      return counter(instrument, tags);
    }

    @Override
    public Runnable gauge(Instrument instrument, Map<String, String> tags, DoubleSupplier value) {
      gauges.put(tags, value);
      return () -> gauges.remove(tags);
    }
  }
}
