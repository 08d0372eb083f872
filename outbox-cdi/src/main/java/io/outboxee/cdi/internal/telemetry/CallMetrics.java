package io.outboxee.cdi.internal.telemetry;

import io.outboxee.spi.Logged;
import io.outboxee.spi.runtime.Monitor;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Counts and times the calls of consumers. */
record CallMetrics(Series series) implements Monitor {

  CallMetrics {
    series.add(Instrument.LEASES_LOST, "", 0);
  }

  @Override
  public Ending calling(String consumer, List<Logged> events) {
    long began = System.nanoTime();
    return (result, cause) -> {
      if (result != Result.POSTPONED) {
        series.add(Instrument.CONSUMER_DURATION, consumer, System.nanoTime() - began);
      }
      if (result == Result.FAILED) {
        series.add(Instrument.FAILED, consumer, 1);
      } else if (result == Result.DELIVERED) {
        series.add(Instrument.DELIVERED, consumer, events.size());
        // This node's clock may be behind the database's.
        long millis = Math.max(0, System.currentTimeMillis() - events.get(0).publishedAt());
        series.add(Instrument.DELAY, consumer, TimeUnit.MILLISECONDS.toNanos(millis));
      }
    };
  }

  @Override
  public void leaseLost() {
    series.add(Instrument.LEASES_LOST, "", 1);
  }
}
