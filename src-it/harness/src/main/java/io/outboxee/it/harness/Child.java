package io.outboxee.it.harness;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A process that cannot outlive this JVM. A shell watches a pipe from here and ends the process
 * when the pipe closes, which it does even if this JVM is killed.
 */
public final class Child implements AutoCloseable {
  private final ProcessHandle process;
  private final Process watcher;

  /** Takes charge of a running process, which gets this signal if this JVM ends first. */
  @SuppressWarnings("FutureReturnValueIgnored")
  Child(ProcessHandle process, String signal) {
    this.process = process;
    String script = "trap '' HUP INT TERM; read -r _; kill -s " + signal + " " + process.pid();
    watcher = Io.get(() -> shell(script).start());
    process.onExit().thenRun(watcher::destroyForcibly);
  }

  /** Starts a command, and appends its output to a file. */
  public static Child start(List<String> command, Path output) {
    return start(command, Map.of(), output);
  }

  static Child start(List<String> command, Map<String, String> environment, Path output) {
    var builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(output.toFile()));
    builder.environment().putAll(environment);
    return new Child(Io.get(builder::start).toHandle(), "KILL");
  }

  /** Its process id. */
  public long pid() {
    return process.pid();
  }

  /** Whether it has not ended. */
  public boolean isAlive() {
    return process.isAlive();
  }

  /** Sends a signal, such as {@code STOP}. */
  public void signal(String name) {
    if (Io.get(() -> shell("kill -s " + name + " " + pid()).start().waitFor()) != 0) {
      throw new IllegalStateException("Process " + pid() + " did not take SIG" + name);
    }
  }

  /** Sends a signal, and waits for the process to end. */
  public void end(String signal) {
    signal(signal);
    awaitEnd(List.of(process));
  }

  /** Kills it and its descendants with SIGKILL, and waits for their end. */
  @Override
  public void close() {
    List<ProcessHandle> all = Stream.concat(Stream.of(process), process.descendants()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    awaitEnd(all);
  }

  private void awaitEnd(List<ProcessHandle> all) {
    Io.await("the end of process " + pid())
        .until(() -> all.stream().noneMatch(ProcessHandle::isAlive));
    watcher.destroyForcibly();
  }

  private static ProcessBuilder shell(String script) {
    return new ProcessBuilder("sh", "-c", script)
        .redirectErrorStream(true)
        .redirectOutput(Redirect.DISCARD);
  }
}
