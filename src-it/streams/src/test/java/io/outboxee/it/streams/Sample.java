package io.outboxee.it.streams;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Measurements. Safe on any thread. */
final class Sample {

  private final List<Double> values = new ArrayList<>();

  synchronized void add(double value) {
    values.add(value);
  }

  synchronized int size() {
    return values.size();
  }

  synchronized double quantile(double share) {
    Collections.sort(values);
    return values.get((int) Math.round(share * (values.size() - 1)));
  }

  double median() {
    return quantile(0.5);
  }

  /** The median, and the range. */
  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.1f (%.1f to %.1f)", median(), quantile(0), quantile(1));
  }
}
