package io.outboxee.sse;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event of a stream, as filters and listeners see it. Browsers get only its name and data. */
public interface StreamEvent {

  /** Names the event that says that the stream could not resume, and goes on from the log's end. */
  String RESET = "outbox.reset";

  /** Names the event that says how many notices the subscriber was too slow for. */
  String DROPPED = "outbox.dropped";

  /** Its topic; empty for {@link #RESET} and {@link #DROPPED}, which pass every filter. */
  String topic();

  /** The stored name of its type, or the name of a notice. */
  String name();

  /** The id that it was published with, or that a notice's producer gave it, if any. */
  @Nullable String id();

  /** Its key, or null if it has none. */
  @Nullable String key();

  /** Its headers. */
  Map<String, String> headers();

  /** Its JSON, or the text of a notice. */
  String data();

  /** Its data read as an event is. Subscribers share the result, so do not change it. */
  <T> T as(Class<T> type);

  /** Where to resume after a stored event, with {@link StreamRequest#after}; otherwise null. */
  @Nullable String position();
}
