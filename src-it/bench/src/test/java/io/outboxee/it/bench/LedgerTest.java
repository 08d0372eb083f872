package io.outboxee.it.bench;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.bench.app.Arrivals;
import io.outboxee.it.bench.app.Arrived;
import io.outboxee.it.bench.app.Sale;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {

  @Test
  void acceptsEventsThatNodesShared() {
    var ledger = new Ledger(List.of(node("a0 a2 b1"), node("a1 b0 b2"), node("")));
    assertThatNoException().isThrownBy(() -> ledger.check(3, 2));
  }

  @ParameterizedTest
  @CsvSource({
    "lost for one consumer,         a0 a1 a2, b0 b1",
    "repeated on another node,      a0 a1 a2, a2 b0 b1 b2",
    "repeated in place of another,  a0 a1 a1, b0 b1 b2",
    "invented in place of another,  a0 a1 a3, b0 b1 b3"
  })
  void refuses(String what, String first, String second) {
    var ledger = new Ledger(List.of(node(first), node(second)));
    assertThatThrownBy(() -> ledger.check(3, 2), what).hasMessageContaining("3 events were owed");
  }

  /** Each call is a consumer's letter and an event's number. */
  private static Arrived node(String calls) {
    var arrivals = new Arrivals();
    Pattern.compile("(\\w)(\\d)")
        .matcher(calls)
        .results()
        .forEach(
            call ->
                arrivals.note(
                    call.group(1), new Sale("k", 1, Integer.parseInt(call.group(2)), 0, "")));
    return arrivals.take(1);
  }
}
