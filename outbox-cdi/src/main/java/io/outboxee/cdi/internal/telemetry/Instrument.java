package io.outboxee.cdi.internal.telemetry;

import java.util.Locale;
import java.util.Map;

/** Every metric, whichever API carries it. Its name is that of the constant, under outbox. */
enum Instrument {
  PUBLISHED(Kind.COUNTER, "topic", "Events whose transaction committed on this node"),
  DELIVERED(Kind.COUNTER, "consumer", "Events that a consumer finished on this node"),
  FAILED(Kind.COUNTER, "consumer", "Calls that failed on this node"),
  CONSUMER_DURATION(Kind.TIMER, "consumer", "How long a call took, with its transaction"),
  DELAY(Kind.TIMER, "consumer", "From storing the first event of a call to its success"),
  LEASES_LOST(Kind.COUNTER, "", "How often this node's lease ran out"),
  PENDING(Kind.LEVEL, "consumer", "Events that wait for their turn"),
  RUNNING(Kind.LEVEL, "consumer", "Events in a call that has lasted for some seconds"),
  HELD(Kind.LEVEL, "consumer", "Events that wait behind an unfinished event with their key"),
  RETRYING(Kind.LEVEL, "consumer", "Events that have failed and will be tried again"),
  PARKED(Kind.LEVEL, "consumer", "The running, held and retrying events together"),
  DEAD(Kind.LEVEL, "consumer", "Events that have used up their attempts"),
  OLDEST_AGE(Kind.AGE, "consumer", "Age of the oldest unfinished event that is not dead"),
  PAUSED(Kind.LEVEL, "consumer", "1 if an operator paused the consumer"),
  DEPLOYED(Kind.LEVEL, "consumer", "1 if a live node runs the consumer"),
  STATUS_AGE(Kind.AGE, "", "Time since this node last read the consumers' status"),
  STREAM_CONNECTIONS(Kind.LEVEL, "", "Open streams on this node"),
  STREAM_SUBSCRIBERS(Kind.LEVEL, "topic", "Subscribers of a topic on this node"),
  STREAM_DROPS(Kind.COUNTER, "", "Notices dropped because a subscriber was too slow"),
  STREAM_RESETS(Kind.COUNTER, "", "Streams that could not resume");

  /** Counters and timers are told what happens. Levels and ages are gauges, which are asked. */
  enum Kind {
    COUNTER,
    TIMER,
    LEVEL,
    AGE
  }

  final Kind kind;
  final String description;
  private final String tag;

  Instrument(Kind kind, String tag, String description) {
    this.kind = kind;
    this.tag = tag;
    this.description = description;
  }

  String metricName() {
    return "outbox." + name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  /** OpenTelemetry allows 2,000. Topics are more likely than consumers to be made from data. */
  int maxSeries() {
    return tag.equals("topic") ? 200 : 1000;
  }

  /** The tags of the series for a topic or a consumer; none if the instrument has one series. */
  Map<String, String> tags(String subject) {
    return tag.isEmpty() ? Map.of() : Map.of(tag, subject);
  }
}
