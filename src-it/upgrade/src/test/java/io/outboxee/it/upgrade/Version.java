package io.outboxee.it.upgrade;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Wars;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.slf4j.Logger;

/** The application with the library of the release, or with today's. */
enum Version {
  RELEASED {
    @Override
    List<File> libraries() {
      List<File> ours =
          Release.jars("outbox-cdi", "outbox-jpa", "outbox-sse-jaxrs", "outbox-schema");
      return concat(ours, List.of(Wars.jarOf(Logger.class)));
    }
  },
  TODAY {
    @Override
    List<File> libraries() {
      return Wars.files(Io.read(Path.of("target", "application.classpath")));
    }
  };

  private static final Path CLASSES =
      Javac.compile(
          Path.of("src/test/java/io/outboxee/it/upgrade/app"),
          concat(Release.jars(), Release.thirdParties()),
          Path.of("target", "application"));

  abstract List<File> libraries();

  /** The name of its WAR, and its name in the effects that it writes. */
  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  WebArchive war(Map<String, String> moreSettings) {
    var settings = new HashMap<>(moreSettings);
    settings.put("shop.node", label());
    settings.put("outbox.sse.public-topics", "orders");
    return Wars.withSettings(
        ShrinkWrap.create(WebArchive.class, label() + ".war")
            .addAsLibraries(libraries().toArray(File[]::new))
            .addAsResource(CLASSES.resolve("io").toFile(), "io")
            .addAsResource(Wars.persistenceXml(), "META-INF/persistence.xml"),
        settings);
  }

  private static List<File> concat(List<File> some, List<File> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
