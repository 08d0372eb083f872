package io.outboxee.jpa.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

/** Reads the SQL resources. */
final class SqlFiles {

  private SqlFiles() {}

  static String read(String path) {
    try (InputStream file = SqlFiles.class.getResourceAsStream("/io/outboxee/jpa/" + path)) {
      return new String(requireNonNull(file, path).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The statements of a script, each on one line. Our files have no semicolon inside a string. */
  static List<String> split(String script) {
    return Arrays.stream(script.replaceAll("(?m)^--.*", "").split(";"))
        .map(statement -> statement.strip().replaceAll("\\s+", " "))
        .filter(statement -> !statement.isEmpty())
        .toList();
  }
}
