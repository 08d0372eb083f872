package io.outboxee.it.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIfSystemProperty(named = "browser", matches = "true")
class AlertRulesIT {

  private static final Path FOLDER = Path.of("../../config/prometheus");

  /** The metrics that the rules read. */
  static List<String> metricNames() {
    return Pattern.compile("outbox_\\w+")
        .matcher(Io.read(FOLDER.resolve("outbox-alerts.yml")))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"check, outbox-alerts.yml", "test, outbox-alerts-test.yml"})
  void promtoolAccepts(String command, String file) throws Exception {
    Process promtool =
        new ProcessBuilder("promtool", command, "rules", FOLDER.resolve(file).toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
    assertThat(promtool.waitFor()).as(output).isZero();
  }
}
