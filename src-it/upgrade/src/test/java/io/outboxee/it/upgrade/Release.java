package io.outboxee.it.upgrade;

import io.outboxee.it.harness.Wars;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The last release, which {@code .ci/release} builds from its commit. */
public final class Release {
  /** The root of the project. */
  public static final Path ROOT = Path.of("../..");

  private static final File FOLDER = Wars.release().toFile();

  private Release() {}

  /** The jars of all its modules. */
  public static List<File> jars() {
    return List.of(FOLDER.listFiles((folder, name) -> name.endsWith(".jar")));
  }

  /** The folder of its manual. */
  public static Path docs() {
    return FOLDER.toPath().resolve("docs");
  }

  /** The jars of some modules. */
  static List<File> jars(String... modules) {
    return Stream.of(modules).map(module -> new File(FOLDER, module + ".jar")).toList();
  }

  /** The jars that its modules need beside them. They are on this test's class path too. */
  public static List<File> thirdParties() {
    return Wars.classPath().stream().filter(jar -> jar.isFile() && !isOurs(jar)).toList();
  }

  /** Whether a jar was built by this project. */
  public static boolean isOurs(File jar) {
    return jar.getName().startsWith("outbox-");
  }
}
