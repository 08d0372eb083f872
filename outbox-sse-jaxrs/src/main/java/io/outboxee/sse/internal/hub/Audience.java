package io.outboxee.sse.internal.hub;

import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.StreamRequest;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Subscribers by topic, and within it by key or header, so that an event costs only as much as it
 * has takers. A topic without subscribers has no entry. The hub guards it.
 */
final class Audience {

  private static final Object EVERY_EVENT = new Object();

  private final Map<String, Topic> topics = new HashMap<>();

  void add(Subscriber subscriber) {
    StreamRequest request = subscriber.selector.request();
    for (String name : request.topics()) {
      Topic topic = topics.computeIfAbsent(name, first -> new Topic());
      topic.count++;
      for (Object tag : tags(request)) {
        topic.byTag.computeIfAbsent(tag, first -> new LinkedHashSet<>()).add(subscriber);
      }
    }
  }

  void remove(Subscriber subscriber) {
    StreamRequest request = subscriber.selector.request();
    for (String name : request.topics()) {
      topics.computeIfPresent(name, (same, topic) -> topic.without(subscriber, tags(request)));
    }
  }

  /** Calls the action once for each subscriber whose selector takes the event. */
  void forEachTaker(StreamEvent event, Consumer<Subscriber> action) {
    Topic topic = topics.get(event.topic());
    if (topic != null) {
      topic.forEach(EVERY_EVENT, event, action);
      String key = event.key();
      if (key != null) {
        topic.forEach(key, event, action);
      }
      for (Map.Entry<String, String> header : event.headers().entrySet()) {
        topic.forEach(header, event, action);
      }
    }
  }

  int count(String topic) {
    Topic found = topics.get(topic);
    return found == null ? 0 : found.count;
  }

  Map<String, Integer> counts() {
    Map<String, Integer> counts = new TreeMap<>();
    topics.forEach((name, topic) -> counts.put(name, topic.count));
    return counts;
  }

  /** The request's keys, or else one of its headers. An event has at most one of these. */
  private static Iterable<?> tags(StreamRequest request) {
    if (request.keys() != null) {
      return request.keys();
    }
    return request.headers().isEmpty()
        ? List.of(EVERY_EVENT)
        : List.of(request.headers().entrySet().iterator().next());
  }

  private static final class Topic {
    final Map<Object, Set<Subscriber>> byTag = new HashMap<>();
    int count;

    void forEach(Object tag, StreamEvent event, Consumer<Subscriber> action) {
      for (Subscriber subscriber : byTag.getOrDefault(tag, Set.of())) {
        if (subscriber.selector.hasHeaders(event)) {
          action.accept(subscriber);
        }
      }
    }

    @Nullable Topic without(Subscriber subscriber, Iterable<?> tags) {
      for (Object tag : tags) {
        byTag.computeIfPresent(
            tag, (same, takers) -> takers.remove(subscriber) && takers.isEmpty() ? null : takers);
      }
      return --count == 0 ? null : this;
    }
  }
}
