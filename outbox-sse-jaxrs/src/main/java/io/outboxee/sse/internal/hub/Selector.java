package io.outboxee.sse.internal.hub;

import io.outboxee.spi.StoredEvent;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.StreamRequest;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The part of a request that the hub can check without running the application's code. */
record Selector(StreamRequest request) {

  private static final int MAX_TOPICS = 100;
  private static final int MAX_KEYS = 1000;

  /** The filter of a request that has been given none. */
  private static final Predicate<StreamEvent> NO_PREDICATE = StreamRequest.of().filter();

  Selector {
    check(request);
  }

  static void check(StreamRequest request) {
    int topics = request.topics().size();
    if (topics < 1 || topics > MAX_TOPICS) {
      throw new IllegalArgumentException(
          "A stream has " + topics + " topics. Give it from 1 to " + MAX_TOPICS + ".");
    }
    request.topics().forEach(topic -> checkLength("topic", topic));
    if (request.keys() != null && request.keys().size() > MAX_KEYS) {
      throw new IllegalArgumentException(
          "A stream has more than " + MAX_KEYS + " keys. Filter by a header or a predicate.");
    }
  }

  static void checkLength(String what, String name) {
    if (name.isEmpty() || name.length() > StoredEvent.MAX_NAME) {
      throw new IllegalArgumentException(
          "A %s has %s characters. Give it from 1 to %s."
              .formatted(what, name.length(), StoredEvent.MAX_NAME));
    }
  }

  static boolean hasPredicate(StreamRequest request) {
    return !request.filter().equals(NO_PREDICATE);
  }

  boolean takes(StreamEvent event) {
    Set<String> keys = request.keys();
    return request.topics().contains(event.topic())
        && (keys == null || (event.key() != null && keys.contains(event.key())))
        && hasHeaders(event);
  }

  boolean hasHeaders(StreamEvent event) {
    Map<String, String> wanted = request.headers();
    return wanted.isEmpty() || event.headers().entrySet().containsAll(wanted.entrySet());
  }
}
