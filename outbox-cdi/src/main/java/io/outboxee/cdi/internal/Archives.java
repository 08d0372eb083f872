package io.outboxee.cdi.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.outboxee.Durable;
import io.outboxee.support.reflect.Types;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * The archives in which CDI has found a type. In an EAR no container looks at their other classes
 * for us, so this reads them to find consumers that lack a scope.
 */
final class Archives {

  private static final Logger LOG = System.getLogger(Archives.class.getName());

  private static final String CLASS = ".class";

  private record Archive(URL location, ClassLoader loader) {}

  private final Map<String, Archive> byLocation = new ConcurrentHashMap<>();

  void note(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (source != null && source.getLocation() != null) {
      byLocation.putIfAbsent(
          source.getLocation().toString(),
          new Archive(source.getLocation(), type.getClassLoader()));
    }
  }

  /** The classes that declare a {@link Durable} method, in the archives of these modules. */
  List<Class<?>> consumers(List<ClassLoader> modules) {
    return byLocation.values().stream()
        .filter(archive -> modules.contains(archive.loader()))
        .flatMap(
            archive ->
                filesThatNameDurable(archive.location()).stream()
                    .flatMap(file -> Types.find(className(file), archive.loader()).stream()))
        .filter(Archives::declaresConsumer)
        .toList();
  }

  private static boolean declaresConsumer(Class<?> type) {
    try {
      return Stream.of(type.getDeclaredMethods())
          .anyMatch(it -> it.isAnnotationPresent(Durable.class));
    } catch (LinkageError cannotRunHere) {
      return false;
    }
  }

  private static String className(String file) {
    return file.substring(0, file.length() - CLASS.length())
        .replaceFirst("^WEB-INF/classes/", "")
        .replace('/', '.');
  }

  private static List<String> filesThatNameDurable(URL location) {
    try {
      return location.getProtocol().equals("file") && Files.isDirectory(Path.of(location.toURI()))
          ? inFolder(Path.of(location.toURI()))
          : inJar(location);
    } catch (IOException | URISyntaxException | IllegalArgumentException e) {
      LOG.log(Level.DEBUG, "The server does not let " + location + " be read", e);
      return List.of();
    }
  }

  private static List<String> inFolder(Path folder) throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(it -> it.toString().endsWith(CLASS)).toList()) {
        if (namesDurable(Files.readAllBytes(file))) {
          found.add(folder.toUri().relativize(file.toUri()).getPath());
        }
      }
    }
    return found;
  }

  /** WildFly opens an archive of its virtual file system as a stream of entries already. */
  private static List<String> inJar(URL location) throws IOException {
    List<String> found = new ArrayList<>();
    try (InputStream opened = location.openStream();
        ZipInputStream jar =
            opened instanceof ZipInputStream zip ? zip : new ZipInputStream(opened)) {
      for (ZipEntry entry; (entry = jar.getNextEntry()) != null; ) {
        if (entry.getName().endsWith(CLASS) && namesDurable(jar.readAllBytes())) {
          found.add(entry.getName());
        }
      }
    }
    return found;
  }

  private static boolean namesDurable(byte[] classFile) {
    return new String(classFile, ISO_8859_1).contains(Durable.class.descriptorString());
  }
}
