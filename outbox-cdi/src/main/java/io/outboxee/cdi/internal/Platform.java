package io.outboxee.cdi.internal;

import io.outboxee.support.reflect.Types;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;

/** Checks for the APIs that Liberty has only with a feature. It refers to none of them. */
final class Platform {

  private static final Map<String, String> FEATURES =
      Map.of(
          "jakarta.enterprise.concurrent.ManagedThreadFactory", "concurrent-3.0",
          "jakarta.json.bind.Jsonb", "jsonb-3.0",
          "org.eclipse.microprofile.config.Config", "mpConfig-3.1");

  private Platform() {}

  /** Logs what it throws, since Liberty shows no cause for an extension that fails. */
  static void require(ClassLoader loader) {
    List<String> missing =
        FEATURES.keySet().stream()
            .filter(api -> Types.find(api, loader).isEmpty())
            .sorted()
            .toList();
    if (!missing.isEmpty()) {
      String message =
          "Outbox EE needs %s, which the server lacks. On Liberty, enable the features %s."
              .formatted(missing, missing.stream().map(FEATURES::get).toList());
      System.getLogger(Platform.class.getName()).log(Level.ERROR, message);
      throw new IllegalStateException(message);
    }
  }
}
