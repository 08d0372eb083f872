package io.outboxee.cdi.internal;

import io.outboxee.spi.Application;
import io.outboxee.spi.Settings;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.ConfigValue;

/** Joins the MicroProfile Config of all modules, since in an EAR each may have its own file. */
final class ModuleSettings {

  private ModuleSettings() {}

  static Settings read(Application application) {
    List<Config> configs = application.loaders().stream().map(ConfigProvider::getConfig).toList();
    Set<String> keys = new TreeSet<>();
    configs.forEach(config -> config.getPropertyNames().forEach(keys::add));
    Settings settings = new Settings(keys, key -> values(configs, key).stream().findFirst());
    for (String key : settings.keys()) {
      if (values(configs, key).size() > 1) {
        // The values may be secrets.
        settings.refuse(key + " has different values in different modules. Set it in one.");
      }
      if (configs.stream().anyMatch(config -> isUnresolved(config.getConfigValue(key)))) {
        settings.refuse(key + " refers to a property that is not set. Set it, or give a default.");
      }
    }
    return settings;
  }

  /** Such a value would otherwise read as absent, and the default would apply in silence. */
  private static boolean isUnresolved(ConfigValue value) {
    return value.getValue() == null
        && value.getRawValue() != null
        && !value.getRawValue().isEmpty();
  }

  private static List<String> values(List<Config> configs, String key) {
    return configs.stream()
        .flatMap(config -> config.getOptionalValue(key, String.class).stream())
        .map(String::strip)
        .distinct()
        .toList();
  }
}
