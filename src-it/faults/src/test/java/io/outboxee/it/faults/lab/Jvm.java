package io.outboxee.it.faults.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Looks into a server's JVM with {@code jcmd}. */
public record Jvm(long pid) {
  /** The stacks of the threads that the library has named, or that run its code. */
  public List<String> threadsOfTheOutbox() {
    return Stream.of(command("Thread.print").split("\\R\\R"))
        .filter(thread -> thread.startsWith("\"outbox") || thread.contains("at io.outboxee."))
        .toList();
  }

  /** How many class loaders that survive a full collection have a class. */
  public long copiesOf(Class<?> type) {
    command("GC.run");
    return command("VM.classloaders", "show-classes=true")
        .lines()
        .filter(line -> line.endsWith(" " + type.getName()))
        .count();
  }

  private String command(String... words) {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    List<String> command = new ArrayList<>(List.of(jcmd, Long.toString(pid)));
    command.addAll(List.of(words));
    return Io.get(
        () -> {
          Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
          String output = new String(process.getInputStream().readAllBytes(), UTF_8);
          assertThat(process.waitFor()).as(output).isZero();
          return output;
        });
  }
}
