package io.outboxee.it.bench;

import java.util.List;
import java.util.function.ToLongFunction;

/** A contestant's samples in one row. */
record Figure(String label, String unit, List<Sample> samples) {

  static final String RATE = "events/s";
  static final String TIME = "ms";

  static Figure of(String label, String unit, Sample sample) {
    return new Figure(label, unit, List.of(sample));
  }

  static double median(List<? extends Number> values) {
    double[] sorted = values.stream().mapToDouble(Number::doubleValue).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  double median() {
    return median(values());
  }

  List<Double> values() {
    return samples.stream().map(Sample::value).toList();
  }

  /** How many times another's median this one's is. */
  double over(Figure other) {
    return median() / other.median();
  }

  long events() {
    return samples.stream().mapToLong(Sample::events).sum();
  }

  double perEvent(ToLongFunction<Database.Cost> part) {
    return (double) samples.stream().map(Sample::cost).mapToLong(part).sum() / events();
  }
}
