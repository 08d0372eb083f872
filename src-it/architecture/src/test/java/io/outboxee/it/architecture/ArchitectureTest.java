package io.outboxee.it.architecture;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_USE_JAVA_UTIL_LOGGING;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {

  static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.outboxee");

  private static final String API = "io.outboxee";
  private static final String SPI = "io.outboxee.spi..";
  private static final String SUPPORT = "io.outboxee.support..";
  private static final String TEXT = "io.outboxee.support.text";
  private static final String NODE = "io.outboxee.node";
  private static final String CONSUMER = "io.outboxee.internal.consumer";
  private static final String ENGINE = "io.outboxee.internal.engine..";
  private static final String PAYLOAD = "io.outboxee.internal.payload";
  private static final String EVENT = "io.outboxee.internal.event";
  private static final String JSONB = "io.outboxee.internal.jsonb";
  private static final String JNDI = "io.outboxee.cdi.support";
  private static final String OPENTELEMETRY = "io.opentelemetry..";
  private static final String METRICS = "org.eclipse.microprofile.metrics";
  private static final String HEALTH = "org.eclipse.microprofile.health";
  private static final String[] PLAIN_JAVA = {
    "java.lang..",
    "java.util..",
    "java.time..",
    "java.io",
    "java.nio..",
    "java.math",
    "java.security",
    "org.jspecify.."
  };
  private static final String[] PLATFORM = {
    "java..",
    "javax..",
    "jakarta..",
    "org.w3c.dom",
    "org.xml.sax",
    "org.jspecify..",
    "org.eclipse.microprofile.config"
  };

  @Test
  void deliveryCannotReachTheStoresOfOperators() {
    noClasses()
        .that()
        .resideInAPackage("io.outboxee.internal.engine..")
        .and()
        .resideOutsideOfPackage("..engine.admin")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(OperatorSession|SearchStore|RepairStore)\\b.*")
        .check(LIBRARY);
  }

  @Test
  void theApiStandsAlone() {
    // @EventType is a stereotype, so that event classes are discovered.
    mayUse(API, PLAIN_JAVA, "jakarta.enterprise.inject");
  }

  @Test
  void theSpiKnowsNoImplementation() {
    mayUse(SPI, PLAIN_JAVA, API, TEXT, "jakarta.json.bind");
  }

  @Test
  void sharedHelpersKnowNoImplementation() {
    mayUse(TEXT, PLAIN_JAVA);
    mayUse(SUPPORT, PLAIN_JAVA, API, SPI, "jakarta.json..");
  }

  @Test
  void theEngineIsPlainJava() {
    mayUse(CONSUMER, PLAIN_JAVA, API, SPI);
    mayUse(ENGINE, PLAIN_JAVA, API, SPI, SUPPORT, CONSUMER, "com.google.errorprone.annotations..");
  }

  @ParameterizedTest
  @CsvSource({
    "loop, ''",
    "log, loop",
    "delivery, loop",
    "cluster, loop log delivery",
    "progress, loop log delivery",
    "admin, loop"
  })
  void aPartOfTheEngineTouchesOnlyThePartsBelowIt(String part, String below) {
    String engine = "io.outboxee.internal.engine";
    String[] allowed =
        Stream.of((part + " " + below).split(" "))
            .map(name -> engine + "." + name)
            .toArray(String[]::new);

    noClasses()
        .that()
        .resideInAPackage(engine + "." + part)
        .should()
        .dependOnClassesThat(resideInAPackage(ENGINE).and(resideOutsideOfPackages(allowed)))
        .check(LIBRARY);
  }

  @Test
  void deliveryUsesNoTableOfTheOutboxAndTheLogKnowsNoConsumers() {
    noClasses()
        .that()
        .resideInAPackage("..engine.delivery")
        .should()
        .callMethodWhere(target(owner(nameMatching(".*\\.(\\w+Store|\\w*Session)"))))
        .check(LIBRARY);
    noClasses()
        .that()
        .resideInAPackage("..engine.log")
        .should()
        .dependOnClassesThat(
            resideInAPackage(CONSUMER).or(nameMatching(".*\\.(Consumer|Cursor|Parked)Store.*")))
        .check(LIBRARY);
  }

  @Test
  void eventsNeedJsonButNoContainer() {
    mayUse(PAYLOAD, PLAIN_JAVA, API, SPI, SUPPORT, CONSUMER, "jakarta.json..");
    mayUse(EVENT, PLAIN_JAVA, API, SPI, SUPPORT, CONSUMER, PAYLOAD, ENGINE);
  }

  @Test
  void theDefaultCodecNeedsOnlyJsonb() {
    mayUse(JSONB, new String[] {"java..", "org.jspecify.."}, API, SPI, SUPPORT, "jakarta.json..");
  }

  @Test
  void theExtensionNeedsOnlyThePlatformAndTheCore() {
    mayUse("io.outboxee.cdi..", PLATFORM, API, SPI, SUPPORT, NODE, OPENTELEMETRY, METRICS, HEALTH);
  }

  @Test
  void optionalApisStayInClassesThatAreLoadedOnlyWithThem() {
    noClasses()
        .that()
        .haveNameNotMatching(
            ".*\\.telemetry\\.(MicroProfileMeters|OpenTelemetryMeters|Spans|ReadinessCheck).*")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(OPENTELEMETRY, METRICS, HEALTH)
        .check(LIBRARY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"io.outboxee.jpa..", "io.outboxee.sse..", "io.outboxee.admin.."})
  void aModuleNeedsOnlyThePlatformAndTheCore(String module) {
    mayUse(module, PLATFORM, API, SPI, SUPPORT, JNDI);
  }

  @Test
  void theTestKitNeedsNoContainer() {
    mayUse("io.outboxee.test..", PLAIN_JAVA, API, SPI, SUPPORT, NODE, "jakarta.json.bind");
  }

  @Test
  void relaysNeedAClientOnlyForItsOwnBroker() {
    mayUse("io.outboxee.relay..", PLATFORM, API, SPI, SUPPORT, JNDI, "org.apache.kafka..");
    Map.of("kafka", "org.apache.kafka..", "jms", "jakarta.jms")
        .forEach(
            (broker, client) ->
                noClasses()
                    .that()
                    .resideOutsideOfPackage("io.outboxee.relay.internal." + broker)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(client)
                    .check(LIBRARY));
  }

  @Test
  void theRegistryNeedsOnlyItsValidatorAndItsGenerator() {
    mayUse(
        "io.outboxee.schema..",
        PLATFORM,
        API,
        SPI,
        SUPPORT,
        "com.google.re2j",
        "com.networknt..",
        "com.github.victools..",
        "com.fasterxml..",
        "outboxee.shaded..");
  }

  @Test
  void theJacksonModuleNeedsOnlyJackson() {
    mayUse("io.outboxee.jackson..", PLATFORM, API, SUPPORT, "com.fasterxml.jackson..");
  }

  @Test
  void sqlStaysInTheStore() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.outboxee.jpa..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql", "javax.sql")
        .check(LIBRARY);
  }

  @Test
  void theEngineTakesItsThreadsAndItsClockFromOutside() {
    noClasses()
        .that()
        .resideInAPackage(ENGINE)
        .should()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(Thread.class, "start")
        .orShould()
        .callMethod(Thread.class, "sleep", long.class)
        .check(LIBRARY);
  }

  @Test
  void implementationPackagesFormNoCycle() {
    slices().matching("io.outboxee.(**).internal.(*)").should().beFreeOfCycles().check(LIBRARY);
    slices().matching("io.outboxee.internal.(*)").should().beFreeOfCycles().check(LIBRARY);
  }

  @Test
  void logsGoThroughSystemLogger() {
    NO_CLASSES_SHOULD_USE_JAVA_UTIL_LOGGING.check(LIBRARY);
    noClasses().that().doNotHaveSimpleName("Ddl").should(ACCESS_STANDARD_STREAMS).check(LIBRARY);
  }

  private static void mayUse(String own, String[] base, String... more) {
    classes()
        .that()
        .resideInAPackage(own)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(new String[] {own}, base, more).flatMap(Stream::of).toArray(String[]::new))
        .check(LIBRARY);
  }
}
