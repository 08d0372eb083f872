package io.outboxee.internal.cdi;

import io.outboxee.spi.Application;
import io.outboxee.spi.Settings;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;

/** Joins the MicroProfile Config of all modules, since in an EAR each may have its own file. */
final class ModuleSettings {

  private ModuleSettings() {}

  static Settings read(Application application) {
    List<Config> configs = application.loaders().stream().map(ConfigProvider::getConfig).toList();
    Set<String> keys = new TreeSet<>();
    configs.forEach(config -> config.getPropertyNames().forEach(keys::add));
    Settings settings = new Settings(keys, key -> values(configs, key).stream().findFirst());
    for (String key : settings.keys()) {
      try {
        List<String> values = values(configs, key);
        if (values.size() > 1) {
          settings.refuse(
              "%s is '%s' in different modules. Set it in one."
                  .formatted(key, String.join("' and '", values)));
        }
      } catch (IllegalArgumentException e) {
        settings.refuse(key + " cannot be read: " + e.getMessage());
      }
    }
    return settings;
  }

  private static List<String> values(List<Config> configs, String key) {
    return configs.stream()
        .flatMap(config -> config.getOptionalValue(key, String.class).stream())
        .map(String::strip)
        .distinct()
        .toList();
  }
}
