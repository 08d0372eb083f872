package io.outboxee.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {

  private static final String KEY = "outbox.retry.max-delay";
  private static final Duration DEFAULT = Duration.ofSeconds(7);
  private static final Duration MOST = Duration.ofDays(30);

  @ParameterizedTest
  @CsvSource({
    "PT10S, PT10S", "pt10s, PT10S", "P2D, PT48H", "10s, PT10S", "'  10 S ', PT10S",
    "250ms, PT0.25S", "1.5h, PT1H30M", "5 minutes, PT5M", "2 Days, PT48H", "'', PT7S"
  })
  void readsDurations(String typed, Duration expected) {
    Settings settings = with(typed);

    assertThat(settings.duration(KEY, DEFAULT, Duration.ZERO, MOST)).isEqualTo(expected);
    assertThat(settings.takeProblems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"10", "soon", "-1s", "PT-1S", "31d", "P1M", "1e9s", "99999999999999999999d"})
  void refusesOtherDurationsWithTheKeyAndWhatIsAllowed(String typed) {
    Settings settings = with(typed);

    assertThat(settings.duration(KEY, DEFAULT, Duration.ZERO, MOST)).isEqualTo(DEFAULT);
    assertThatThrownBy(settings::check)
        .hasMessageContainingAll(KEY + " is '" + typed + "'", "from PT0S to PT720H");
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "OFF", "never", "false", "forever"})
  void turnsADurationOff(String typed) {
    assertThat(with(typed).durationOrOff(KEY, DEFAULT, Duration.ZERO, MOST)).isEmpty();
  }

  @Test
  void refusesNoneWhichCouldMeanNoLimitOrNoTime() {
    Settings settings = with("none");
    settings.durationOrOff(KEY, DEFAULT, Duration.ZERO, MOST);
    assertThatThrownBy(settings::check).hasMessageContaining("Set it to off, or a duration");
  }

  @ParameterizedTest
  @CsvSource({"65536, 65536", "64KiB, 65536", "64 kb, 65536", "4M, 4194304", "0.5MiB, 524288"})
  void readsSizes(String typed, int expected) {
    assertThat(with(typed).size(KEY, 1, 1, Integer.MAX_VALUE)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "true, true",
    "TRUE, true",
    "Yes, true",
    "on, true",
    "1, true",
    "No, false",
    "0, false"
  })
  void readsSwitches(String typed, boolean expected) {
    assertThat(with(typed).flag(KEY, !expected)).isEqualTo(expected);
  }

  @Test
  void readsListsWithStraySpacesAndCommas() {
    assertThat(with(" a, b ,,c,").list(KEY)).containsExactly("a", "b", "c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "OUTBOX_RETRY_MAX_DELAY",
        "outbox.retry.max_delay",
        "Outbox.Retry.Max-Delay",
        "\uFEFFoutbox.retry.max-delay",
        "ï»¿outbox.retry.max-delay"
      })
  void findsAKeyHoweverItIsSpelled(String typed) {
    Settings settings = Settings.of(Map.of(typed, "x"));

    assertThat(settings.text(KEY)).contains("x");
    assertThat(settings.unread()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uFEFF#", "\uFEFF!", "ï»¿#", ";", "//"})
  void aKeyThatIsCommentedOutIsNotSet(String before) {
    assertThat(Settings.of(Map.of(before + KEY, "x")).text(KEY)).isEmpty();
  }

  @Test
  void refusesALineThatAByteOrderMarkAndASpaceTurnIntoAValue() {
    assertThatThrownBy(Settings.of(Map.of("\uFEFF", KEY + " = 1s"))::check)
        .hasMessageContaining("Remove the space");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "admin # not yet, guest",
        "admin,#support,guest",
        "#admin, guest",
        "admin# no, guest",
        "admin ! no, guest",
        "admin // no, guest"
      })
  void theWordsOfACommentAreNoItems(String typed) {
    Settings settings = with(typed);

    assertThat(settings.list(KEY)).isEmpty();
    assertThatThrownBy(settings::check).hasMessageContaining("comment on a line of its own");
  }

  @Test
  void refusesTwoSpellingsOfAKeyThatDisagreeAndQuotesNeitherValue() {
    String other = "outbox.retry.Max.Delay";
    assertThat(Settings.of(Map.of(KEY, "same", other, "same ")).takeProblems()).isEmpty();
    assertThat(Settings.of(Map.of(KEY, "a", "OUTBOX_RETRY_MAX_DELAY", "b")).takeProblems())
        .isEmpty();
    assertThatThrownBy(Settings.of(Map.of(KEY, "secret1", other, "secret2"))::check)
        .hasMessageContainingAll(KEY, other, "Use one spelling")
        .hasMessageNotContaining("secret");
  }

  @Test
  void collectsAllProblemsAndReportsThemOnce() {
    Settings settings =
        Settings.of(Map.of("outbox.a", "flase", "outbox.b", "11", "outbox.c", "9999m"));
    settings.flag("outbox.a", true);
    settings.flag("outbox.a", true);
    settings.integer("outbox.b", 1, 1, 10);
    settings.size("outbox.c", 1, 1, 10);

    assertThatThrownBy(settings::check)
        .hasMessageContainingAll("true or false", "a whole number from 1 to 10", "a size from")
        .message()
        .hasLineCount(3);
    assertThat(settings.takeProblems()).isEmpty();
  }

  @Test
  void pairsAnUnreadKeyWithTheNearestRealOne() {
    Settings settings = Settings.of(Map.of("outbox.retry.maxdelay", "1s", "other.key", "1"));
    settings.text("outbox.retry.initial-delay");
    settings.text(KEY);

    assertThat(settings.unread()).isEqualTo(Map.of("outbox.retry.maxdelay", KEY));
  }

  @Test
  void refusesAFileInUtf16() {
    Settings settings =
        Settings.of(
            Map.of(
                new String(KEY.getBytes(StandardCharsets.UTF_16), StandardCharsets.UTF_8), "1s"));

    assertThatThrownBy(settings::check).hasMessageContaining("Save it as UTF-8");
  }

  private static Settings with(String value) {
    return Settings.of(Map.of(KEY, value));
  }
}
