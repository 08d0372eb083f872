package io.outboxee.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CausesTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.Refused: Order 17 of ada@example.com is gone | a.Refused: Order … of … is gone
          a.S3Exception: No key 'a b' in "c d"           | a.S3Exception: No key … in …
          a.Refused: It can't be, and won't be           | a.Refused: It can't be, and won't be
          a.Refused: HTTP 503 after 120 ms               | a.Refused: HTTP 503 after … ms
          a.Refused: No Order[to=[Ada], by=Grace] here   | a.Refused: No Order… here
          a.Refused: Use @Transactional, @Ada            | a.Refused: Use @Transactional, …
          a.Http2Exception                               | a.Http2Exception
          """)
  void aSummaryLeavesOutWhatDiffersBetweenEvents(String line, String summary) {
    assertThat(Causes.summary(line + "\r\n\tat a.B.c(B.java:1)")).isEqualTo(summary);
  }

  @Test
  void theRootExceptionDecides() {
    String wrapped =
        "a.Outer: x\n\tat a.B\nCaused by: a.Middle: y\nCaused by: a.Root: id 1\n\tat c";
    assertThat(Causes.id(wrapped))
        .isPositive()
        .isEqualTo(Causes.id("a.Root: id 2"))
        .isNotEqualTo(Causes.id("a.Root: name 2"));
  }

  @Test
  void aLongSummaryShowsThatItIsCut() {
    assertThat(Causes.summary("a.Refused: " + "word ".repeat(100))).hasSize(200).endsWith("…");
  }
}
