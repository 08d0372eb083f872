package io.outboxee.it.upgrade.api;

import io.outboxee.it.harness.Io;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The names that programs rely on and no compiler checks, as the changelog writes them. */
final class Names {
  private static final Pattern SETTING = Pattern.compile("(?m)^\\| `(outbox\\.[^`]+)` \\|");

  private Names() {}

  /** The keys under {@code outbox.} that have a row in a table of the manual. */
  static Set<String> ofSettings(Path docs) {
    Set<String> keys = new TreeSet<>();
    Stream.of(docs.toFile().listFiles((folder, name) -> name.endsWith(".md")))
        .flatMap(page -> SETTING.matcher(Io.read(page.toPath())).results())
        .forEach(row -> keys.add(row.group(1)));
    return keys;
  }

  /**
   * The REST API's operations, such as {@code GET /overview}, and the fields of its JSON, such as
   * {@code Consumer.paused}, from the OpenAPI document in one of these jars.
   */
  static Set<String> ofRestApi(List<File> jars) {
    Set<String> names = new TreeSet<>();
    for (File jar : jars) {
      Io.run(() -> addRestApi(jar, names));
    }
    return names;
  }

  private static void addRestApi(File jar, Set<String> names) throws IOException {
    try (var zip = new ZipFile(jar)) {
      for (ZipEntry entry :
          zip.stream().filter(it -> it.getName().endsWith("/openapi.json")).toList()) {
        JsonObject document = Json.createReader(zip.getInputStream(entry)).readObject();
        document
            .getJsonObject("paths")
            .forEach((path, item) -> names.addAll(operations(path, item)));
        document
            .getJsonObject("components")
            .getJsonObject("schemas")
            .forEach((type, schema) -> names.addAll(fields(type, schema)));
      }
    }
  }

  private static List<String> operations(String path, JsonValue item) {
    return Stream.of("get", "post", "put", "patch", "delete")
        .filter(item.asJsonObject()::containsKey)
        .map(method -> method.toUpperCase(Locale.ROOT) + " " + path)
        .toList();
  }

  private static List<String> fields(String type, JsonValue schema) {
    JsonValue properties =
        schema.asJsonObject().getOrDefault("properties", JsonValue.EMPTY_JSON_OBJECT);
    return properties.asJsonObject().keySet().stream().map(field -> type + "." + field).toList();
  }
}
