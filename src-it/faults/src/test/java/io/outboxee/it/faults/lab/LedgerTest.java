package io.outboxee.it.faults.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.lab.Ledger.Account;
import io.outboxee.it.faults.lab.Ledger.Entry;
import io.outboxee.it.faults.lab.Ledger.Violation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Orders 1 and 2 have one key and 3 another. An entry is an id that finished, or -id that began.
 */
class LedgerTest {
  private static final Map<Long, String> SALES = Map.of(1L, "a", 2L, "a", 3L, "b");

  @ParameterizedTest
  @CsvSource({
    "-1 1 -2 2 -3 3, true, ''",
    "-3 -1 3 1 2, true, ''",
    "-1 -1 1 2 1 3, false, ''",
    "1 2, false, LOST 3",
    "1 2 -3, false, LOST 3",
    "1 2 3 4, false, INVENTED 4",
    "1 2 3 -4, false, INVENTED 4",
    "2 1 3, false, OUT_OF_ORDER 2",
    "-1 -2 1 2 3, false, OUT_OF_ORDER 2",
    "1 2 3 3, true, REPEATED 3",
    "2 3, false, OUT_OF_ORDER 2;LOST 1"
  })
  void findsExactlyWhatIsWrong(String entries, boolean once, String expected) {
    var ledger = new Ledger(SALES, SALES.keySet(), Set.of());

    assertThat(verdict(ledger, entries, once, Set.of())).isEqualTo(expected);
  }

  @Test
  void findsAnAcknowledgedOrderThatTheDatabaseLacks() {
    var ledger = new Ledger(SALES, Set.of(1L, 9L), Set.of());

    assertThat(verdict(ledger, "1 2 3", true, Set.of())).isEqualTo("LOST 9");
  }

  @Test
  void anOrderWithoutAnAnswerMayComeLateButMustCome() {
    var ledger = new Ledger(SALES, Set.of(), Set.of(1L));

    assertThat(verdict(ledger, "2 1 3", true, Set.of())).isEmpty();
    assertThat(verdict(ledger, "2 3", true, Set.of())).isEqualTo("LOST 1");
  }

  @Test
  void anExcuseCoversOnlyItsOrder() {
    var ledger = new Ledger(SALES, SALES.keySet(), Set.of());

    assertThat(verdict(ledger, "-1 2", true, Set.of(1L))).isEqualTo("LOST 3");
  }

  private static String verdict(Ledger ledger, String ids, boolean once, Set<Long> excused) {
    List<Entry> entries =
        Stream.of(ids.split(" "))
            .map(Long::parseLong)
            .map(id -> new Entry(Math.abs(id), id > 0))
            .toList();
    List<Violation> found = ledger.check(List.of(new Account("test", entries, once, excused)));
    return found.stream()
        .map(each -> each.kind() + " " + each.id())
        .collect(Collectors.joining(";"));
  }
}
