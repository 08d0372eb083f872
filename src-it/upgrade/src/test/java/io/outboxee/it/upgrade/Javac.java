package io.outboxee.it.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The compiler, with a class path that is not this test's. */
public final class Javac {
  private Javac() {}

  /** Compiles the files of a folder into another, which it empties first and returns. */
  public static Path compile(Path sources, List<File> classPath, Path classes) {
    Io.delete(classes);
    List<String> arguments =
        new ArrayList<>(List.of("--release", "17", "-encoding", "UTF-8", "-parameters"));
    arguments.addAll(List.of("-proc:none", "-d", classes.toString(), "-cp"));
    arguments.add(classPath.stream().map(File::getPath).collect(joining(File.pathSeparator)));
    Stream.of(sources.toFile().listFiles()).map(File::getPath).forEach(arguments::add);
    var errors = new ByteArrayOutputStream();

    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));

    assertThat(status).withFailMessage(() -> errors.toString(UTF_8)).isZero();
    return classes;
  }
}
