package io.outboxee.spi.store;

import io.outboxee.spi.Kind;
import io.outboxee.spi.StoredEvent;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which events a consumer takes: those that fit any of its matches. */
public record Interest(Set<Match> matches) {

  /** Stands for every type or every topic. */
  public static final String ANY = "*";

  /** Copies the matches. */
  public Interest {
    matches = Set.copyOf(matches);
  }

  /** Events of any of the types on any of the topics. An empty collection stands for all. */
  public static Interest of(Collection<String> types, Collection<String> topics) {
    Set<Match> matches = new HashSet<>();
    for (String type : types.isEmpty() ? List.of(ANY) : types) {
      for (String topic : topics.isEmpty() ? List.of(ANY) : topics) {
        matches.add(new Match(type, topic));
      }
    }
    return new Interest(matches);
  }

  /** What this or the other takes. */
  public Interest union(Interest other) {
    var both = new HashSet<>(matches);
    both.addAll(other.matches);
    return new Interest(both);
  }

  /** Whether events of this kind on this topic are taken. */
  public boolean takes(Kind kind, String topic) {
    if (topic.equals(StoredEvent.ERASED)) {
      return false;
    }
    for (Match match : matches) {
      if ((match.topic.equals(ANY) || match.topic.equals(topic))
          && (match.type.equals(ANY) || kind.is(match.type))) {
        return true;
      }
    }
    return false;
  }

  /** A type name and a topic, neither with white space. */
  public record Match(String type, String topic) {}
}
