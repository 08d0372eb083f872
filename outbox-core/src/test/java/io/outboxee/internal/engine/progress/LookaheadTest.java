package io.outboxee.internal.engine.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.contract.Samples;
import io.outboxee.spi.Logged;
import io.outboxee.spi.StoredEvent;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which events beyond a full window are found as the first of their keys. */
class LookaheadTest {

  private final Lookahead lookahead = new Lookahead(10, Set.of(StoredEvent.hash("busy")));

  private void scan(String... keys) {
    List<Logged> page =
        IntStream.range(0, keys.length)
            .mapToObj(
                i -> new Logged(lookahead.scanned() + i + 1, 1, 0, Samples.event("e", keys[i])))
            .toList();
    lookahead.scan(keys.length, page, Set.of(StoredEvent.hash("parked")));
  }

  private List<Long> takeAll() {
    return Stream.generate(() -> lookahead.takeNewest(0, 0))
        .takeWhile(OptionalLong::isPresent)
        .map(OptionalLong::getAsLong)
        .toList();
  }

  @Test
  void itPassesOverKeysThatAreBusyParkedOrMetBefore() {
    scan("a", "busy", "parked", "a");
    scan("b", "a", "b");

    assertThat(lookahead.scanned()).isEqualTo(17);
    assertThat(List.of(lookahead.hasOneAfter(14), lookahead.hasOneAfter(15)))
        .containsExactly(true, false);
    assertThat(takeAll()).containsExactly(15L, 11L);
    assertThat(lookahead.hasOneAfter(0)).isFalse();
  }

  @Test
  void itKeepsTheNewestThreeOfAPageAndAThousandInAll() {
    for (int page = 0; page < 400; page++) {
      scan("a" + page, "b" + page, "c" + page, "d" + page);
    }

    assertThat(takeAll()).hasSize(1000).startsWith(1610L, 1609L, 1608L, 1606L);
  }

  @Test
  void itGivesTheNewestButSoManyIfThatIsAfterAPosition() {
    scan("a", "b", "c");

    assertThat(lookahead.takeNewest(1, 12)).isEmpty();
    assertThat(lookahead.takeNewest(1, 11)).hasValue(12);
    assertThat(lookahead.takeNewest(5, 0)).hasValue(11);
  }

  @Test
  void itFindsNewKeysAmongAHundredThousandKnownOnes() {
    scan(IntStream.range(0, 100_000).mapToObj(i -> "old" + i).toArray(String[]::new));
    takeAll();

    IntStream.range(0, 1000).forEach(i -> scan("new" + i));

    assertThat(takeAll()).hasSizeGreaterThan(980);
  }

  @Test
  void itIsOutdatedOnceAKeyThatWasBusyIsFree() {
    assertThat(lookahead.beganWithOnly(Set.of(StoredEvent.hash("busy"), 1L))).isTrue();
    assertThat(lookahead.beganWithOnly(Set.of(1L))).isFalse();
  }
}
