package io.outboxee.relay.internal.wiring;

import io.outboxee.relay.Options;
import io.outboxee.spi.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The keys of one relay or one inbound route.
 *
 * @param name in lower case and with hyphens, so that every spelling of a key names one consumer
 */
record Section(String name, String type, Options options) {

  /** Those under a root such as {@code outbox.relay.}, which their {@code type} keys announce. */
  static List<Section> under(String root, Settings settings) {
    List<String> keys = settings.under(root);
    Map<String, String> types = new LinkedHashMap<>();
    keys.stream()
        .filter(key -> key.endsWith(".type"))
        .sorted(Comparator.comparingInt(String::length))
        .forEach(
            key -> {
              String start = key.substring(0, key.length() - "type".length());
              if (keys.contains(start + "topics") || !isProperty(key, types)) {
                settings
                    .text(root + key)
                    .ifPresent(type -> types.put(start, type.toLowerCase(Locale.ROOT)));
              }
            });
    for (String key : keys) {
      if (types.keySet().stream().noneMatch(key::startsWith)
          && settings.text(root + key).isPresent()) {
        settings.refuse(root + key + " belongs to nothing. Set " + root + "<name>.type for it.");
      }
    }
    List<Section> sections = new ArrayList<>();
    types.forEach(
        (start, type) -> {
          String name = start.substring(0, start.length() - 1).replace('.', '-');
          sections.add(new Section(name, type, options(root + name + ".", settings)));
        });
    return sections;
  }

  /** Whether it is a key such as {@code billing.kafka.ssl.keystore.type}. */
  private static boolean isProperty(String key, Map<String, String> types) {
    return types.entrySet().stream()
        .anyMatch(
            known -> key.startsWith(known.getKey() + known.getValue().replace('-', '.') + "."));
  }

  private static Options options(String prefix, Settings settings) {
    Optional<String> destination = settings.text(prefix + "destination");
    String before = settings.text(prefix + "prefix").orElse("");
    String after = settings.text(prefix + "suffix").orElse("");
    Map<String, String> destinations = new TreeMap<>();
    for (String topic : settings.names(prefix + "topics")) {
      destinations.put(topic, before + destination.orElse(topic) + after);
    }
    if (settings.list(prefix + "topics").isEmpty()) {
      settings.refuse(prefix + "topics is not set. List the topics of the events.");
    }
    return new Options(prefix, Collections.unmodifiableMap(destinations), settings);
  }
}
