package io.outboxee.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Files, ports and waiting, without checked exceptions. */
public final class Io {
  private static final Set<Integer> GIVEN_PORTS = ConcurrentHashMap.newKeySet();

  private Io() {}

  /** Work that may throw anything. */
  @FunctionalInterface
  public interface Work {
    /** Does it. */
    void run() throws Exception;
  }

  /** Returns the result, or throws unchecked. */
  public static <T> T get(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** Does the work, or throws unchecked. */
  public static void run(Work work) {
    get(
        () -> {
          work.run();
          return true;
        });
  }

  /** How long any wait lasts: the seconds of the system property {@code patience}, or 240. */
  public static Duration patience() {
    return Duration.ofSeconds(Long.getLong("patience", 240));
  }

  /** Waits for a condition. */
  public static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .atMost(patience());
  }

  /**
   * A free loopback port. It lies below the range from which systems pick the ports of outgoing
   * connections, so none of those takes it while its server is down.
   */
  public static int freePort() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(12_000, 32_000);
      if (GIVEN_PORTS.add(port) && isFree(port)) {
        return port;
      }
    }
  }

  private static boolean isFree(int port) {
    try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }

  /** Writes a file, with the folders above it. */
  public static Path write(Path file, String text) {
    run(() -> Files.createDirectories(file.toAbsolutePath().getParent()));
    return get(() -> Files.writeString(file, text));
  }

  /** Reads a file. Bytes that are not UTF-8, such as half a character at the end, are replaced. */
  public static String read(Path file) {
    return new String(get(() -> Files.readAllBytes(file)), UTF_8);
  }

  /** Deletes a file or a folder, if it is there. */
  public static void delete(Path path) {
    if (Files.exists(path)) {
      try (Stream<Path> paths = Files.walk(path)) {
        paths.sorted(Comparator.reverseOrder()).forEach(each -> run(() -> Files.delete(each)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** The text of a properties file, in ASCII. */
  static String properties(Map<String, String> values) {
    var properties = new Properties();
    properties.putAll(values);
    var out = new java.io.ByteArrayOutputStream();
    run(() -> properties.store(out, null));
    return out.toString(UTF_8);
  }
}
