package io.outboxee.relay.internal.kafka;

import io.outboxee.relay.Options;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** The properties of a Kafka client: the user's, between our defaults and what must not change. */
final class KafkaSettings {

  /** The header with the media type, and the start of those with other attributes. */
  static final String CONTENT_TYPE = "content-type";

  static final String ATTRIBUTE = "ce_";

  private static final Logger LOG = System.getLogger(KafkaSettings.class.getName());
  private static final String HOST_CHECK = "ssl.endpoint.identification.algorithm";
  private static final Pattern TOPIC = Pattern.compile("[a-zA-Z0-9._-]{1,249}");

  private final Options options;
  private final Map<String, Object> properties = new HashMap<>();

  KafkaSettings(Options options) {
    this.options = options;
    options.required("kafka.bootstrap.servers", "Set it to host:port of one or more brokers.");
    properties.putAll(options.properties("kafka"));
    if ("".equals(properties.get(HOST_CHECK))) {
      LOG.log(
          Level.WARNING,
          "%skafka.%s is empty, so brokers' host names are not checked. Remove it to check them."
              .formatted(options.prefix(), HOST_CHECK));
    }
    for (String topic : options.destinations().values()) {
      if (!TOPIC.matcher(topic).matches()) {
        options.refuse(
            "destination",
            "comes out as '%s'. A Kafka topic has up to 249 of a-z A-Z 0-9 . _ -".formatted(topic));
      }
    }
  }

  /** A value that holds unless the user gives another. */
  KafkaSettings prefer(String key, Object value) {
    properties.putIfAbsent(key, value);
    return this;
  }

  /** A value that the guarantees need, in any of its spellings. */
  KafkaSettings insist(String key, String value, String... synonyms) {
    Object given = properties.put(key, value);
    if (given != null
        && Stream.concat(Stream.of(value), Stream.of(synonyms))
            .noneMatch(given.toString()::equalsIgnoreCase)) {
      options.refuse("kafka." + key, "must be " + value + ". Leave it out.");
    }
    return this;
  }

  KafkaSettings forbid(String key) {
    if (properties.remove(key) != null) {
      options.refuse("kafka." + key, "is not supported. Leave it out.");
    }
    return this;
  }

  /** Has Kafka check the values, and returns them as it reads them, or nothing if one is wrong. */
  Map<String, Object> check(ConfigDef definition) {
    try {
      return definition.parse(properties);
    } catch (ConfigException e) {
      options.refuse("kafka.*", "has a mistake: " + e.getMessage());
      return Map.of();
    }
  }

  /** Makes a client. Kafka's complaint about a login's syntax may quote the password. */
  <T> T create(Function<Map<String, Object>, T> constructor) {
    try {
      return constructor.apply(properties);
    } catch (KafkaException e) {
      if (Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
          .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("JAAS config"))) {
        throw new KafkaException(options.prefix() + "kafka.sasl.jaas.config is missing or wrong.");
      }
      throw e;
    }
  }
}
