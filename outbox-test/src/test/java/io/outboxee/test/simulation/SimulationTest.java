package io.outboxee.test.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the real engine on several nodes through faults that a seed chooses. {@code
 * -Dsimulation.seed=N} replays one, and {@code -Dsimulation.seeds=N} runs more or fewer. {@code
 * -Dsimulation.h2-seeds=N} does that for those on H2.
 */
class SimulationTest {

  private static final java.util.logging.Logger ENGINE_LOG =
      java.util.logging.Logger.getLogger("io.outboxee");

  @BeforeAll
  static void silenceTheEngine() {
    ENGINE_LOG.setLevel(java.util.logging.Level.OFF);
  }

  @AfterAll
  static void restoreTheLog() {
    ENGINE_LOG.setLevel(null);
  }

  @Test
  void theGuaranteesHoldWhateverTheSeed() {
    runSeeds(Long.getLong("simulation.seeds", 2000), MemoryDatabase::new);
  }

  @Test
  void theyHoldWhenTheStoreIsSql() {
    runSeeds(Long.getLong("simulation.h2-seeds", 12), H2Database::new);
  }

  private static void runSeeds(long many, Function<LongSupplier, Database> databases) {
    Long only = Long.getLong("simulation.seed");
    LongStream seeds = only == null ? LongStream.range(0, many) : LongStream.of(only);
    Map<String, Long> happened = new ConcurrentSkipListMap<>();
    List<String> failures =
        seeds
            .parallel()
            .mapToObj(
                seed -> {
                  var simulation = new Simulation(seed, Sabotage.NONE, databases);
                  Optional<String> violation = simulation.run();
                  simulation
                      .counts()
                      .forEach((what, count) -> happened.merge(what, count, Long::sum));
                  if (only != null) {
                    simulation.trace().forEach(System.out::println);
                  }
                  return violation.map(text -> "-Dsimulation.seed=" + seed + ": " + text);
                })
            .flatMap(Optional::stream)
            .toList();
    System.out.println("Simulated: " + happened);
    assertThat(failures).isEmpty();
  }

  @Test
  void aSeedReplaysExactly() {
    var first = new Simulation(7, Sabotage.NONE, MemoryDatabase::new);
    var second = new Simulation(7, Sabotage.NONE, MemoryDatabase::new);
    first.run();
    second.run();
    assertThat(first.trace()).hasSizeGreaterThan(100).isEqualTo(second.trace());
  }

  @ParameterizedTest
  @CsvSource({
    "NO_EPOCH_CHECK, took effect twice",
    "NO_RECEIPT, took effect twice",
    "NO_PARKING_ORDER, before it finished"
  })
  void aMissingSafeguardIsCaught(Sabotage sabotage, String symptom) {
    Optional<String> caught =
        LongStream.range(0, 2000)
            .mapToObj(
                seed ->
                    new Simulation(seed, sabotage, MemoryDatabase::new)
                        .run()
                        .map(text -> "seed " + seed + ": " + text)
                        .orElse(""))
            .filter(text -> text.contains(symptom))
            .findFirst();
    System.out.println(sabotage + " is caught by " + caught.orElse("no seed"));
    assertThat(caught).isPresent();
  }
}
