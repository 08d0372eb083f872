package io.outboxee.it.arquillian;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.outboxee.cdi.internal.OutboxExtension;
import io.outboxee.it.arquillian.custom.Auditor;
import io.outboxee.it.arquillian.ejb.Books;
import io.outboxee.it.arquillian.ejb.Entry;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.arquillian.mistakes.Mistakes;
import io.outboxee.it.arquillian.plain.Echo;
import io.outboxee.it.arquillian.plain.KeyLog;
import io.outboxee.it.arquillian.rest.Writers;
import io.outboxee.it.arquillian.scopeless.Forgotten;
import io.outboxee.it.arquillian.scopeless.Overlooked;
import io.outboxee.it.arquillian.unreadable.Uploaded;
import io.outboxee.it.arquillian.web.Greeter;
import io.outboxee.it.arquillian.web.Tenant;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import io.outboxee.it.harness.Wars;
import io.outboxee.jpa.internal.cdi.StoreExtension;
import io.outboxee.jpa.internal.jdbc.Migration;
import jakarta.enterprise.inject.spi.Extension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.Filters;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** Deployments that must fail, and one that must leave nothing behind, seen from outside. */
class DeploymentIT {

  private static final String WRONG = "outbox.lease=soon\noutbox.timeout=${nowhere}\n";
  private static final Map<String, String> MISTAKES =
      Map.ofEntries(
          Map.entry("Mistakes.qualified(OrderPlaced): ", "Qualifiers are not stored"),
          Map.entry("Mistakes.conditional(OrderPlaced): ", "IF_EXISTS"),
          Map.entry("Mistakes.phased(OrderPlaced): ", "A consumer runs after the commit"),
          Map.entry("Mistakes.async(OrderPlaced): ", "Use @Observes"),
          Map.entry("Mistakes.future(OrderPlaced): ", "It returns a future"),
          Map.entry("Mistakes.apart(OrderPlaced): ", "REQUIRES_NEW"),
          Map.entry("Mistakes.metadata(OrderPlaced, EventMetadata): ", "EventMetadata"),
          Map.entry("Mistakes.deaf(OrderPlaced): ", "It is no observer"),
          Map.entry("Mistakes.everything(Object): ", "It observes java.lang.Object"),
          Map.entry("Mistakes.stray: ", "Delivery is injected"),
          Map.entry("Mistakes.plainBatch: ", "Only a consumer gets a Batch"),
          Map.entry("Mistakes.first(OrderPlaced): ", "The name 'twice' is taken by"),
          Map.entry("Session.second(OrderPlaced): ", "A worker has no @SessionScoped context"),
          Map.entry("Ejb.later(OrderPlaced): ", "With @Asynchronous"),
          Map.entry("Ejb.apart(OrderPlaced): ", "REQUIRES_NEW"),
          Map.entry("Mistakes$BadTopic is ", "'two words'"),
          Map.entry("both have the stored name ", "'shop.order-placed'"),
          Map.entry("outbox.timeout ", "refers to a property that is not set"),
          Map.entry("outbox.lease is 'soon'. ", "Set it to a duration"),
          Map.entry("outbox.consumer.a.concurrency is '0'. ", "Set it to a whole number"));

  @Test
  void reportsEveryMistakeAtOnceInAWar() {
    assertReportsEveryMistake(
        Archives.war("mistakes", WRONG + "outbox.consumer.a.concurrency=0")
            .addPackage(Seen.class.getPackage())
            .addPackage(Mistakes.class.getPackage()));
  }

  @Test
  void reportsEveryMistakeAtOnceInAnEar() {
    String log =
        assertReportsEveryMistake(
            Archives.ear(
                    "mistaken",
                    Archives.jar("ejbs")
                        .addPackage(Mistakes.class.getPackage())
                        .addAsResource(Archives.settings("x", WRONG), Archives.SETTINGS),
                    Archives.web("mistaken")
                        .addClass(Greeter.class)
                        .addAsResource(
                            Archives.settings("x", "outbox.consumer.a.concurrency=0"),
                            Archives.SETTINGS))
                .addAsLibrary(Wars.jar("outbox-sse-jaxrs")));

    assertThat(log).contains("outbox-sse-jaxrs is outside the WAR");
  }

  @Test
  void refusesASchemaThatItMayNotMigrateInAWar() {
    assertRefusesSchema(Archives.war("unmigrated", "outbox.migrate=false").addClass(Tenant.class));
  }

  @Test
  void refusesASchemaThatItMayNotMigrateInAnEar() {
    assertRefusesSchema(
        Archives.ear(
            "unprepared",
            Archives.jar("ejbs")
                .addClass(Auditor.class)
                .addAsResource(Wars.persistenceXml(), Archives.PERSISTENCE)
                .addAsResource(Archives.settings("x", "outbox.migrate=false"), Archives.SETTINGS),
            Archives.web("unprepared").addClass(Tenant.class)));
  }

  @Test
  void refusesAConsumerThatIsNoBean() {
    assertThat(
            failureOf(
                Archives.war("scopeless", "")
                    .addPackage(Seen.class.getPackage())
                    .addClass(Forgotten.class)))
        .contains("Forgotten has @Durable methods but is no CDI bean", "Add @ApplicationScoped");
  }

  @Test
  void refusesAnEventClassThatCanNeverBeReadBack() {
    assertThat(failureOf(Archives.war("unreadable", "").addClass(Uploaded.class)))
        .contains("Uploaded.content back", "java.io.InputStream", "@JsonbTypeAdapter");
  }

  /**
   * WildFly offers its own Jackson, and turns to that for REST if it sees one of its annotations.
   */
  @Test
  void theJacksonModuleNeedsJacksonAndLeavesRestToJsonb() throws IOException {
    WebArchive war =
        Archives.war("nojackson", "")
            .addAsLibrary(Wars.jar("outbox-jackson"))
            .addPackage(Writers.class.getPackage());
    if (Stage.server.kind() == ServerKind.LIBERTY) {
      assertThat(failureOf(war)).contains("outbox-jackson finds no Jackson");
      return;
    }
    deployEcho(war);
    try (var answer = Stage.server.uri("/nojackson/rest/writer").toURL().openStream()) {
      assertThat(answer).hasContent("{\"jsonb\":true}");
    } finally {
      Stage.server.undeploy(war.getName());
    }
  }

  @Test
  void refusesConsumersThatAreNoBeansInAnEar() {
    EnterpriseArchive ear =
        Archives.ear(
            "scopeless",
            Archives.jar("ejbs").addClasses(Auditor.class, Forgotten.class),
            Archives.web("scopeless").addClasses(Tenant.class, Overlooked.class));

    assertThat(failureOf(ear))
        .containsPattern("Forgotten and \\S+Overlooked has @Durable methods but is no CDI bean");
  }

  @Test
  void refusesAnUnknownDataSource() {
    assertThat(
            failureOf(
                Archives.war("nosource", "outbox.datasource=jdbc/missing").addClass(Echo.class)))
        .contains("no DataSource named jdbc/missing", "outbox.datasource");
  }

  @Test
  @DisabledIfSystemProperty(named = "database", matches = "mariadb|mysql")
  void refusesAnAccountThatLacksAGrantAndADatabaseThatDoesNotExist() {
    Stage.database.execute(
        Stage.DATABASE,
        Migration.script("postgresql", "clerk_", "")
            + "grant select, insert, update, delete on all tables in schema public to clerk;"
            + "revoke insert on clerk_staged from clerk");

    assertThat(
            failureOf(Archives.war("clerk", "outbox.datasource=jdbc/clerk").addClass(Tenant.class)))
        .contains("permission denied for table clerk_staged", "Grant the account select, insert");
    assertThat(
            failureOf(
                Archives.war("nowhere", "outbox.datasource=jdbc/nowhere").addClass(Tenant.class)))
        .contains("The database refuses the outbox", "Check the data source's URL");
  }

  @Test
  void worksInAnEarWithoutAWar() {
    int from = Stage.server.log().length();
    Stage.server.deploy(
        ShrinkWrap.create(EnterpriseArchive.class, "headless.ear")
            .addAsLibraries(Wars.library())
            .addAsModule(
                Archives.jar("ejbs")
                    .addClasses(Echo.class, Books.class, Entry.class)
                    .addAsResource(Wars.persistenceXml(Entry.class), Archives.PERSISTENCE)
                    .addAsResource(Archives.settings("headless", ""), Archives.SETTINGS)));

    awaitEcho(from);
    Stage.server.undeploy("headless.ear");
  }

  @Test
  void reportsALibraryThatOnlyTheWarOfAnEarHas() {
    EnterpriseArchive ear =
        ShrinkWrap.create(EnterpriseArchive.class, "misplaced.ear")
            .addAsLibrary(Archives.jar("shared").addPackage(Seen.class.getPackage()))
            .addAsModule(Archives.jar("ejbs").addClass(Auditor.class))
            .addAsModule(Archives.war("misplaced", "").addClass(Tenant.class));

    assertThat(failureOf(ear))
        .contains(
            "Auditor is in a module that has no outbox-cdi",
            "OrderPlaced is in a module that has no outbox-cdi",
            "in lib/ and nowhere else");
  }

  @Test
  void tellsAnEarThatHasTheOneJarWhichJarsToTake() {
    EnterpriseArchive ear =
        ShrinkWrap.create(EnterpriseArchive.class, "onejar.ear")
            .addAsLibrary(Wars.jar("outbox-all"))
            .addAsModule(Archives.web("onejar").addClass(Echo.class));

    assertThat(failureOf(ear)).contains("outbox-all", "outbox-core, outbox-cdi and outbox-jpa");
  }

  @Test
  void readsTheDocumentedSettingsAndLeavesNoThreadAfterAnUndeploy() {
    int from = Stage.server.log().length();
    deployEcho(
        Archives.war("brief", "outbox.sse.topic.t.roles=clerk\noutbox.sse.topic.t.replay=1")
            .addAsLibrary(Wars.jar("outbox-sse-jaxrs"))
            .addClass(KeyLog.class)
            .addAsServiceProvider(ConfigSource.class, KeyLog.class));

    assertThat(threads()).contains("outbox-pump", "outbox-heartbeat").hasSizeGreaterThan(2);

    Stage.server.undeploy("brief.war");

    assertThat(threads()).isEmpty();
    String log = Stage.server.log().substring(from);
    String manual =
        Io.read(Path.of("../../docs/settings.md"))
            .replace("<name>", "echo")
            .replace("<topic>", "t");
    assertThat(log).doesNotContain("Nothing has read");
    assertThat(incidents()).noneMatch(incident -> incident.contains("setAutoCommit"));
    assertThat(matches("Asked for (outbox\\.\\S+)", log))
        .hasSameElementsAs(matches("(?m)^\\| `(outbox\\.[^`]+)`", manual));
  }

  @Test
  void worksWhenMergedIntoAnArchiveWhoseClassesAreAllBeans() {
    WebArchive war = Archives.web("merged");
    for (String module : List.of("outbox-core", "outbox-cdi", "outbox-jpa")) {
      JavaArchive jar = ShrinkWrap.createFromZipFile(JavaArchive.class, Wars.jar(module));
      war.merge(jar, "WEB-INF/classes", Filters.exclude("/META-INF.*"));
    }

    deployEcho(
        war.addAsServiceProvider(Extension.class, OutboxExtension.class, StoreExtension.class)
            .addAsWebInfResource(Archives.beansXml("all"), "beans.xml")
            .addAsResource(Wars.persistenceXml(), Archives.PERSISTENCE));
    Stage.server.undeploy("merged.war");
  }

  private static void deployEcho(WebArchive war) {
    int from = Stage.server.log().length();
    Stage.server.deploy(war.addClass(Echo.class));
    awaitEcho(from);
  }

  private static void awaitEcho(int from) {
    Io.await("the echo").until(() -> Stage.server.log().indexOf("Echo: hello", from) > 0);
  }

  private static void assertRefusesSchema(Archive<?> archive) {
    assertThat(failureOf(archive)).contains("outbox.migrate is false");
    Io.await("the threads to end").until(() -> threads().isEmpty());
  }

  private static String assertReportsEveryMistake(Archive<?> archive) {
    String log = failureOf(archive);
    assertThat(log)
        .contains(MISTAKES.entrySet().stream().map(it -> it.getKey() + it.getValue()).toList());
    return log;
  }

  /** What the server logged while it refused the archive. */
  private static String failureOf(Archive<?> archive) {
    int from = Stage.server.log().length();
    Throwable failure = catchThrowable(() -> Stage.server.deploy(archive));
    Stage.server.undeploy(archive.getName());
    assertThat(failure).as("the deployment").hasMessageContaining("failed to deploy");
    return Stage.server.log().substring(from).replaceAll("(?m)^\\s+at .*\\R", "");
  }

  /** What Liberty has filed since it started. It files each kind of incident only once. */
  private static List<String> incidents() {
    return Io.get(
        () -> {
          try (Stream<Path> files = Files.walk(Stage.server.base())) {
            return files.filter(file -> file.getParent().endsWith("ffdc")).map(Io::read).toList();
          }
        });
  }

  private static List<String> threads() {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    var dump = new ProcessBuilder(jcmd, Long.toString(Stage.server.pid()), "Thread.print");
    String text = new String(Io.get(() -> dump.start().getInputStream().readAllBytes()), UTF_8);
    assertThat(text).contains("Full thread dump");
    return matches("(?m)^\"(outbox-[^\"]*)", text);
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
