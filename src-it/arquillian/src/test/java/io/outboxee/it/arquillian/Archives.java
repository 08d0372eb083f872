package io.outboxee.it.arquillian;

import io.outboxee.it.arquillian.ejb.Entry;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Wars;
import java.io.File;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.Asset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** The parts of the deployments. Each deployment has tables of its own. */
final class Archives {

  static final String SETTINGS = "META-INF/microprofile-config.properties";
  static final String PERSISTENCE = "META-INF/persistence.xml";
  static final String SHOP_SETTINGS =
      """
      outbox.retry.initial-delay = 50ms
      outbox.max-payload = 64 KiB
      outbox.consumer.hanging.timeout = 500ms
      outbox.consumer.batches.batch-size = 10
      outbox.sse.public-topics = orders
      """;

  private Archives() {}

  static Asset settings(String prefix, String more) {
    return new StringAsset("outbox.table-prefix=" + prefix + "_\n" + more);
  }

  /** A WAR that holds everything but its application's classes. */
  static WebArchive war(String name, String settings) {
    return Wars.war(name + ".war", Entry.class)
        .addClass(Entry.class)
        .addAsResource(settings(name, settings), SETTINGS);
  }

  /** An EAR with the library and the shared classes in {@code lib/}. */
  static EnterpriseArchive ear(String name, JavaArchive ejbs, WebArchive web) {
    return ShrinkWrap.create(EnterpriseArchive.class, name + ".ear")
        .addAsLibraries(Wars.library())
        .addAsLibrary(jar("shared").addPackage(Seen.class.getPackage()))
        .addAsModules(ejbs, web);
  }

  static JavaArchive jar(String name) {
    return ShrinkWrap.create(JavaArchive.class, name + ".jar");
  }

  static WebArchive web(String name) {
    return ShrinkWrap.create(WebArchive.class, name + ".war");
  }

  /** Adds a test class and what it needs inside the server. */
  static WebArchive withTest(WebArchive war, Class<?> test) {
    war.addClasses(test, Waiting.class);
    for (Class<?> tool : List.of(Assertions.class, Awaitility.class, Matcher.class)) {
      war.addAsLibrary(
          new File(Io.get(tool.getProtectionDomain().getCodeSource().getLocation()::toURI)));
    }
    return war.addAsWebInfResource(beansXml("annotated"), "beans.xml");
  }

  static Asset beansXml(String mode) {
    return new StringAsset(
        "<beans xmlns='https://jakarta.ee/xml/ns/jakartaee' version='4.0' bean-discovery-mode='%s'/>"
            .formatted(mode));
  }
}
