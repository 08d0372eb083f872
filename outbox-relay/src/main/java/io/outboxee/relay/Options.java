package io.outboxee.relay;

import io.outboxee.spi.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The settings of one relay or one inbound route.
 *
 * @param prefix what their keys start with, such as {@code outbox.relay.billing.}
 * @param destinations each of its topics, with what that is called outside the application
 * @param settings all settings of the application
 */
public record Options(String prefix, Map<String, String> destinations, Settings settings) {

  /** The text of one of its keys, such as {@code secret}. */
  public Optional<String> text(String key) {
    return settings.text(prefix + key);
  }

  /** The same for a key that must be set. If it is not, the deployment fails with the remedy. */
  public String required(String key, String remedy) {
    Optional<String> text = text(key);
    if (text.isEmpty()) {
      refuse(key, "is not set. " + remedy);
    }
    return text.orElse("");
  }

  /** A switch, which is off unless it is set. */
  public boolean flag(String key) {
    return settings.flag(prefix + key, false);
  }

  /**
   * All that is set under its type's name and a dot, with keys in lower case and with dots. An
   * empty value stays empty, since it can mean something to a client.
   */
  public Map<String, String> properties(String type) {
    Map<String, String> properties = new TreeMap<>();
    for (String key : settings.under(prefix + type + ".")) {
      properties.put(key, text(type + "." + key).orElse(""));
    }
    return properties;
  }

  /** How long to wait for the receiver. */
  public Duration timeout() {
    return settings.duration(
        prefix + "timeout", Duration.ofSeconds(30), Duration.ofMillis(100), Duration.ofHours(1));
  }

  /** Fails the deployment, with the whole key followed by this text. */
  public void refuse(String key, String problem) {
    settings.refuse(prefix + key + " " + problem);
  }

  /** Leaves the destinations out, since a URL may hold a secret. */
  @Override
  public String toString() {
    return prefix + "*";
  }
}
