package io.outboxee.it.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.harness.ServerKind;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {

  @Test
  void choosesRowsByNameOrGroupInTheirOwnOrder() {
    var options =
        Options.read(
            Map.of("bench.rows", "peer, Delay,backlog", "bench.servers", "WildFly"), Bench.ROWS);
    assertThat(options.rows())
        .extracting(Row::name)
        .containsExactly("backlog", "delay", "peer-settings");
    assertThat(options.servers()).containsExactly(ServerKind.WILDFLY);
  }

  @ParameterizedTest
  @CsvSource({
    "rows, backlogs, one-consumer",
    "scale, 0, from 0.001",
    "rounds, many, to 100",
    "jfr, y, true"
  })
  void namesWhatIsAllowed(String key, String value, String allowed) {
    assertThatThrownBy(() -> Options.read(Map.of("bench." + key, value), Bench.ROWS))
        .hasMessageContainingAll("bench." + key, value, allowed);
  }
}
