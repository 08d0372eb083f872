package io.outboxee.sse.internal.web;

import io.outboxee.spi.Settings;
import io.outboxee.sse.internal.hub.PerTopic;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Who may read which topics under {@code outbox/streams}. */
record Access(Set<String> publicTopics, PerTopic<List<String>> roles) {

  private static final String PUBLIC = "outbox.sse.public-topics";

  static Access read(Settings settings) {
    var access =
        new Access(
            Set.copyOf(settings.names(PUBLIC)), PerTopic.read(settings, "roles", settings::list));
    for (String topic : access.publicTopics) {
      if (!access.rolesOf(topic).isEmpty()) {
        settings.refuse(
            "%s has '%s', which outbox.sse.topic.%s.roles restricts. Remove one of the two."
                .formatted(PUBLIC, topic, topic));
      }
    }
    return access;
  }

  /** Empty if the caller may read every one of the topics. */
  Optional<Refusal> refusal(
      Collection<String> topics, boolean isAnonymous, Predicate<String> hasRole) {
    List<List<String>> required =
        topics.stream().filter(topic -> !publicTopics.contains(topic)).map(this::rolesOf).toList();
    if (required.stream().anyMatch(List::isEmpty)) {
      return Optional.of(
          Refusal.of(
              404,
              "No such stream. A topic is served once it is in "
                  + PUBLIC
                  + " or has outbox.sse.topic.<topic>.roles."));
    }
    if (isAnonymous && !required.isEmpty()) {
      return Optional.of(Refusal.of(401, "This stream is not public. Log in first."));
    }
    return required.stream().allMatch(anyOf -> anyOf.stream().anyMatch(hasRole))
        ? Optional.empty()
        : Optional.of(Refusal.of(403, "This stream needs a role that you do not have."));
  }

  private List<String> rolesOf(String topic) {
    return roles.of(topic).orElse(List.of());
  }
}
