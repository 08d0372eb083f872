package io.outboxee.it.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static io.outboxee.it.architecture.ArchitectureTest.LIBRARY;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import io.outboxee.EventType;
import io.outboxee.node.Node;
import io.outboxee.spi.runtime.OutboxRuntime;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The boundaries between modules, and the shape of the core. */
class ModulesTest {

  private static final String CORE_MODULE = "outbox-core";
  private static final int MAX_CLASSES = 20;
  private static final JavaClasses CORE =
      LIBRARY.that(describe("the core", type -> moduleOf(type).equals(CORE_MODULE)));

  @Test
  void noModuleUsesTheInternalsOfAnother() {
    Stream<Dependency> intoInternals =
        LIBRARY.stream()
            .filter(type -> (type.getPackageName() + ".").contains(".internal."))
            .flatMap(type -> type.getDirectDependenciesToSelf().stream());

    assertThat(intoInternals).isNotEmpty().noneMatch(ModulesTest::crossesModules);
  }

  @Test
  void noPackageIsInTwoModules() {
    Map<String, Set<String>> modules =
        LIBRARY.stream()
            .collect(
                groupingBy(JavaClass::getPackageName, mapping(ModulesTest::moduleOf, toSet())));

    assertThat(modules).allSatisfy((name, owners) -> assertThat(owners).as(name).hasSize(1));
  }

  @Test
  void theCoreNeedsNoContainerAndNoDatabase() {
    // The stereotype on @EventType is only an annotation, which a JVM without CDI passes over.
    // So is @GuardedBy, which only the compiler reads.
    classes()
        .that()
        .doNotBelongToAnyOf(EventType.class)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "java..",
            "jakarta.json..",
            "org.jspecify..",
            "com.google.errorprone.annotations.concurrent",
            "io.outboxee..")
        .check(CORE);
    noClasses().should().dependOnClassesThat().resideInAPackage("java.sql").check(CORE);
  }

  @Test
  void theSpiHoldsOnlyInterfacesAndTheValuesThatTheyPass() {
    classes()
        .that()
        .resideInAPackage("io.outboxee.spi..")
        .and()
        .areTopLevelClasses()
        // Plugins and a relay's Options pass the Settings, whose parsers are in Values.
        // KeptMessage only names a kind of event and the interface that reads it.
        .and()
        .haveNameNotMatching(".*\\.(Settings|Values|KeptMessage)")
        .should()
        .beInterfaces()
        .orShould()
        .beRecords()
        .orShould()
        .beEnums()
        .orShould()
        .beAssignableTo(Exception.class)
        .check(CORE);
  }

  @Test
  void anotherModuleUsesEachInterfaceOfTheSpi() {
    assertThat(topLevel(CORE).filter(it -> it.getName().startsWith("io.outboxee.spi.")))
        .filteredOn(JavaClass::isInterface)
        .isNotEmpty()
        .allMatch(
            type ->
                type.getDirectDependenciesToSelf().stream().anyMatch(ModulesTest::crossesModules));
  }

  @Test
  void onlyRuntimesUseANode() {
    Set<String> runtimes =
        LIBRARY.get(OutboxRuntime.class).getAllSubclasses().stream()
            .map(ModulesTest::moduleOf)
            .collect(toSet());

    assertThat(LIBRARY.get(Node.class).getDirectDependenciesToSelf())
        .filteredOn(ModulesTest::crossesModules)
        .map(use -> moduleOf(use.getOriginClass()))
        .hasSameElementsAs(runtimes)
        .contains("outbox-cdi", "outbox-test");
  }

  @Test
  void thePackagesOfTheCoreFormNoCycle() {
    slices().matching("io.outboxee.(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void aPackageOfTheCoreIsSmallEnoughToTakeIn() {
    Map<String, Long> sizes =
        topLevel(CORE)
            .filter(type -> !type.getPackageName().equals("io.outboxee"))
            .collect(groupingBy(JavaClass::getPackageName, counting()));

    assertThat(sizes)
        .isNotEmpty()
        .allSatisfy((name, size) -> assertThat(size).as(name).isLessThanOrEqualTo(MAX_CLASSES));
  }

  private static Stream<JavaClass> topLevel(JavaClasses classes) {
    return classes.stream()
        .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"));
  }

  private static boolean crossesModules(Dependency use) {
    return !moduleOf(use.getOriginClass()).equals(moduleOf(use.getTargetClass()));
  }

  /** The folder that a class was built in, or is kept in by Maven. */
  private static String moduleOf(JavaClass type) {
    String location = type.getSource().orElseThrow().getUri().toString();
    return location.replaceFirst(".*/(outbox-[a-z-]+)/.*", "$1");
  }
}
