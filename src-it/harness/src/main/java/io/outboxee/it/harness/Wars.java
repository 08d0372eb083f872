package io.outboxee.it.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.Asset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds applications with the jars of this build. */
public final class Wars {
  private Wars() {}

  /** A WAR with the {@link #library} and a {@link #persistenceXml}. */
  public static WebArchive war(String fileName, Class<?>... entities) {
    return ShrinkWrap.create(WebArchive.class, fileName)
        .addAsLibraries(library())
        .addAsResource(persistenceXml(entities), "META-INF/persistence.xml");
  }

  /** The jars that every application needs: {@code outbox-jpa} and what Maven brings with it. */
  public static File[] library() {
    return new File[] {jar("outbox-core"), jar("outbox-cdi"), jar("outbox-jpa")};
  }

  /** The folder with the jars and the docs of the last release, which is built if need be. */
  public static Path release() {
    return Io.get(Build::release);
  }

  /** The packaged jar of a module, such as {@code outbox-sse-jaxrs}. Depend on that module. */
  public static File jar(String module) {
    return Build.jar(module).toFile();
  }

  /** The jar that a class was loaded from. */
  public static File jarOf(Class<?> type) {
    return new File(Io.get(type.getProtectionDomain().getCodeSource().getLocation()::toURI));
  }

  /** The entries of this test's class path. */
  public static List<File> classPath() {
    return files(System.getProperty("java.class.path"));
  }

  /** The entries of a class path. */
  public static List<File> files(String classPath) {
    return Stream.of(classPath.split(File.pathSeparator)).map(File::new).toList();
  }

  /** A persistence unit on {@code jdbc/app} with these entities. It creates no tables. */
  public static Asset persistenceXml(Class<?>... entities) {
    return new StringAsset(
        """
        <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
          <persistence-unit name="app">
            <jta-data-source>jdbc/app</jta-data-source>
            %s
            <shared-cache-mode>NONE</shared-cache-mode>
          </persistence-unit>
        </persistence>
        """
            .formatted(
                Stream.of(entities)
                    .map(entity -> "<class>" + entity.getName() + "</class>")
                    .collect(Collectors.joining())));
  }

  /** Gives a WAR these MicroProfile Config settings. */
  public static WebArchive withSettings(WebArchive war, Map<String, String> settings) {
    return war.addAsResource(
        new StringAsset(Io.properties(settings)), "META-INF/microprofile-config.properties");
  }
}
