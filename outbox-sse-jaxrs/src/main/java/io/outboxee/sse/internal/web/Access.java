package io.outboxee.sse.internal.web;

import io.outboxee.spi.Settings;
import io.outboxee.sse.internal.hub.PerTopic;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Who may read which topics under {@code outbox/streams}. Topics that differ in letter case or
 * punctuation are different topics, although keys are alike, so a key opens only what it spells.
 */
record Access(Set<String> publicTopics, Map<String, List<String>> roles) {

  private static final String PUBLIC = "outbox.sse.public-topics";
  private static final Pattern ROLES =
      Pattern.compile(
          "(?i)\\P{Graph}*outbox\\P{Alnum}sse\\P{Alnum}topic\\P{Alnum}(.+)\\P{Alnum}roles");

  static Access read(Settings settings) {
    Map<String, List<String>> roles = new HashMap<>();
    for (String key : settings.keys()) {
      if (ROLES.matcher(key).matches()) {
        List<String> anyOf = settings.list(key);
        topicsOf(key, settings).forEach(topic -> roles.put(topic, anyOf));
      }
    }
    var access = new Access(Set.copyOf(settings.names(PUBLIC)), Map.copyOf(roles));
    PerTopic<List<String>> similar = PerTopic.read(settings, "roles", settings::list);
    for (String topic : access.publicTopics) {
      if (!access.rolesOf(topic).isEmpty() || !similar.of(topic).orElse(List.of()).isEmpty()) {
        settings.refuse(
            "%s has '%s', which outbox.sse.topic.%s.roles restricts. Remove one of the two."
                .formatted(PUBLIC, topic, topic));
      }
    }
    return access;
  }

  boolean isPublic(Collection<String> topics) {
    return publicTopics.containsAll(topics);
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
                  + " or has outbox.sse.topic.<topic>.roles, in its own letter case and"
                  + " punctuation. Where a key cannot spell it, set outbox.sse.topic.<topic>.name."));
    }
    if (isAnonymous && !required.isEmpty()) {
      return Optional.of(Refusal.of(401, "This stream is not public. Log in first."));
    }
    return required.stream().allMatch(anyOf -> anyOf.stream().anyMatch(hasRole))
        ? Optional.empty()
        : Optional.of(Refusal.of(403, "This stream needs a role that you do not have."));
  }

  private List<String> rolesOf(String topic) {
    return roles.getOrDefault(topic, List.of());
  }

  /** The topics that the key's {@code name} lists, or else those that it is spelled with. */
  private static List<String> topicsOf(String key, Settings settings) {
    List<String> named = settings.names("outbox.sse.topic." + topicIn(key) + ".name");
    if (!named.isEmpty()) {
      return named;
    }
    List<String> spellings = settings.spellings(key);
    boolean hasVariable = spellings.stream().anyMatch(Access::isVariable);
    // MicroProfile Config lists a variable a second time, in lower case and with dots.
    List<String> spelled =
        spellings.stream()
            .filter(each -> !isVariable(each))
            .filter(each -> !hasVariable || !each.equals(Settings.canonical(each)))
            .map(Access::topicIn)
            .toList();
    return spelled.isEmpty()
        ? List.of(topicIn(key).toLowerCase(Locale.ROOT).replaceAll("[._]", "-"))
        : spelled;
  }

  private static boolean isVariable(String key) {
    return !key.contains(".");
  }

  private static String topicIn(String key) {
    Matcher parts = ROLES.matcher(key);
    return parts.matches() ? parts.group(1) : "";
  }
}
