package io.outboxee.it.harness;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jspecify.annotations.Nullable;

/**
 * An application server in a process and a folder of its own. It keeps its port and its
 * applications over restarts. Its output stays in {@code target/logs}. One thread at a time may
 * steer it.
 */
public abstract sealed class Server implements AutoCloseable permits Liberty, WildFly {
  private static final int LOG_TAIL = 20_000;

  final String name;
  final Path base;
  final List<String> jvmOptions;
  private final Map<String, String> environment;
  private final int port;
  private final Path log;
  private volatile @Nullable Child process;

  Server(String name, int port, Path base, List<String> jvmOptions, ServerBuilder spec) {
    this.environment = Map.copyOf(spec.environment);
    this.name = name;
    this.port = port;
    this.base = base;
    this.jvmOptions = List.copyOf(jvmOptions);
    this.log = Io.write(Path.of("target", "logs", name + ".log"), "");
    Io.delete(base);
  }

  /** Which server it is. */
  public abstract ServerKind kind();

  /** The configuration of Arquillian's managed adapter for this server's folder. */
  public abstract Map<String, String> arquillianProperties();

  abstract List<String> launchArguments();

  abstract boolean hasStarted(String log);

  /** Hands the server a file that it may move. */
  abstract void install(Path file);

  /** Whether an installed file runs, or empty if that is not decided yet. */
  abstract Optional<Boolean> runs(String fileName, String log);

  /** Takes an application away, and says whether the server is going to stop it. */
  abstract boolean remove(String fileName);

  abstract boolean hasStopped(String fileName, String log);

  /** Starts it with the applications that it has, and waits until they run or have failed. */
  public Server start() {
    if (isAlive()) {
      throw new IllegalStateException(name + " is running");
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(launchArguments());
    int from = log().length();
    process = Child.start(command, environment, log);
    awaitLog("start", from, this::hasStarted);
    return this;
  }

  /** Stops it cleanly, with SIGTERM, and waits for its end. */
  public void stop() {
    process().end("TERM");
  }

  /** Kills it with SIGKILL, if it runs. */
  public void kill() {
    if (process != null) {
      process.close();
    }
  }

  /** Sends SIGSTOP. */
  public void freeze() {
    process().signal("STOP");
  }

  /** Sends SIGCONT. */
  public void thaw() {
    process().signal("CONT");
  }

  /** Has it write the stacks of its threads to its log, and waits for them. */
  public void dumpThreads() {
    int from = log().length();
    thaw();
    process().signal("QUIT");
    awaitLog("dump its threads", from, text -> text.contains("JNI global refs"));
  }

  /** Whether its process exists, frozen or not. */
  public boolean isAlive() {
    return process != null && process.isAlive();
  }

  /** Its process id. */
  public long pid() {
    return process().pid();
  }

  /** Like {@link #deploy(Path)}, under the archive's name. */
  public Server deploy(Archive<?> archive) {
    return deploy(archive.getName(), file -> archive.as(ZipExporter.class).exportTo(file.toFile()));
  }

  /**
   * Deploys a WAR or an EAR, after undeploying one of the same name, and waits until it runs. A
   * server that is not running deploys it when it starts.
   *
   * @throws IllegalStateException with the server's log, if the deployment fails
   */
  public Server deploy(Path archive) {
    return deploy(
        archive.getFileName().toString(), file -> Io.run(() -> Files.copy(archive, file)));
  }

  private Server deploy(String fileName, java.util.function.Consumer<Path> writer) {
    undeploy(fileName);
    Path file = base.resolve(fileName);
    writer.accept(file);
    int from = log().length();
    install(file);
    if (isAlive()) {
      awaitLog("deploy " + fileName, from, text -> runs(fileName, text).isPresent());
      if (!runs(fileName, log().substring(from)).orElseThrow()) {
        throw failure("deploy " + fileName, from);
      }
    }
    return this;
  }

  /** Undeploys a file such as {@code shop.war}, if it is there, and waits until it has stopped. */
  public void undeploy(String fileName) {
    int from = log().length();
    if (remove(fileName) && isAlive()) {
      awaitLog("undeploy " + fileName, from, text -> hasStopped(fileName, text));
    }
  }

  /** Its HTTP port on 127.0.0.1. */
  public int port() {
    return port;
  }

  /** The address of a path such as {@code /shop/orders}. */
  public URI uri(String path) {
    return URI.create("http://127.0.0.1:" + port + path);
  }

  /** Its own folder, which {@link #close} deletes. */
  public Path base() {
    return base;
  }

  /** All that it has logged, over all its starts. */
  public String log() {
    return Io.read(log);
  }

  /** Kills it and deletes its folder. */
  @Override
  public void close() {
    kill();
    Io.delete(base);
  }

  @Override
  public String toString() {
    return name;
  }

  static void move(Path file, Path folder) {
    Io.run(
        () -> Files.move(file, folder.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE));
  }

  private Child process() {
    return requireNonNull(process, () -> name + " has not been started");
  }

  private void awaitLog(String action, int from, Predicate<String> done) {
    Io.await(name + " to " + action + "; see " + log)
        .until(() -> !isAlive() || done.test(log().substring(from)));
    if (!isAlive()) {
      throw failure(action, from);
    }
  }

  private IllegalStateException failure(String action, int from) {
    String text = log().substring(from).replaceAll("(?m)^\\s+at .*\\R", "");
    return new IllegalStateException(
        "%s failed to %s:%n%s"
            .formatted(name, action, text.substring(Math.max(0, text.length() - LOG_TAIL))));
  }
}
