package io.outboxee.sse.internal.hub;

import io.outboxee.spi.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The values of {@code outbox.sse.topic.<topic>.<name>}. As in any key, letter case and the kind of
 * punctuation do not count, because an environment variable cannot spell them.
 */
public final class PerTopic<T> {

  private static final String PREFIX = "outbox.sse.topic.";

  private final String suffix;
  private final Map<String, T> values = new HashMap<>();

  private PerTopic(String name) {
    suffix = "." + name;
  }

  /** Reads each key of that name that is set. */
  public static <T> PerTopic<T> read(Settings settings, String name, Function<String, T> reader) {
    var perTopic = new PerTopic<T>(name);
    for (String key : settings.keys()) {
      String plain = Settings.canonical(key);
      if (plain.startsWith(PREFIX) && plain.endsWith(perTopic.suffix)) {
        perTopic.values.put(plain, reader.apply(key));
      }
    }
    return perTopic;
  }

  /** The topic's value, if it has one. */
  public Optional<T> of(String topic) {
    return values.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(values.get(Settings.canonical(PREFIX + topic + suffix)));
  }
}
