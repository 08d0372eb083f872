package io.outboxee.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** Where the build has put things. */
final class Build {
  private static final List<String> FACTS = Io.get(Build::read);
  private static final Path HARNESS = Path.of(FACTS.get(0));
  private static final Path ROOT = HARNESS.resolve("../..").normalize();

  static final Path CONFIG = ROOT.resolve("liberty-config");
  static final Path DATABASE_SCRIPT = ROOT.resolve(".ci/database");
  static final Path SERVERS = HARNESS.resolve("target/servers");
  static final Path LIBERTY = SERVERS.resolve("wlp");
  static final Path WILDFLY = SERVERS.resolve("wildfly-" + FACTS.get(2));

  private Build() {}

  static Path jar(String module) {
    return ROOT.resolve(module).resolve("target").resolve(module + "-" + FACTS.get(1) + ".jar");
  }

  static Path release() throws IOException, InterruptedException {
    Path log = Io.write(Path.of("target", "logs", "release.log"), "");
    Process script =
        new ProcessBuilder(ROOT.resolve(".ci/release").toString())
            .redirectError(log.toFile())
            .start();
    String folder = new String(script.getInputStream().readAllBytes(), UTF_8).strip();
    if (script.waitFor() != 0) {
      throw new IllegalStateException("The release could not be built: " + Io.read(log));
    }
    return Path.of(folder);
  }

  private static List<String> read() throws IOException {
    try (InputStream in = requireNonNull(Build.class.getResourceAsStream("build.txt"))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }
}
