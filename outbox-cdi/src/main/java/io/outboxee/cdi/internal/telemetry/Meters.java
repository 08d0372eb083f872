package io.outboxee.cdi.internal.telemetry;

import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;

/** An API that carries metrics. Each method registers one series. */
interface Meters {

  /** Returns what adds to the counter. */
  LongConsumer counter(Instrument instrument, Map<String, String> tags);

  /** Returns what records nanoseconds. */
  LongConsumer timer(Instrument instrument, Map<String, String> tags);

  /** Returns what removes the gauge. An age is in seconds. */
  Runnable gauge(Instrument instrument, Map<String, String> tags, DoubleSupplier value);
}
