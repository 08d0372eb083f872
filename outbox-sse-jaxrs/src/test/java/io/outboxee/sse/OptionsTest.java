package io.outboxee.sse;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users compare notices and requests in their tests, and write them to their logs. */
class OptionsTest {

  private static final StreamRequest FULL =
      StreamRequest.of("orders")
          .key("secret")
          .header("a", "secret")
          .after("1-1")
          .user("secret")
          .until(Instant.EPOCH);

  /** No two of these are equal: each differs from a plain one in a single option. */
  private static List<Object> variants() {
    Notice notice = Notice.text("orders", "text");
    StreamRequest request = StreamRequest.of("orders");
    return List.of(
        notice,
        Notice.text("prices", "text"),
        Notice.text("orders", "other"),
        notice.name("a"),
        notice.key("a"),
        notice.header("a", "b"),
        notice.id("a"),
        notice.retry(Duration.ZERO),
        request,
        StreamRequest.of("prices"),
        request.key("a"),
        request.header("a", "b"),
        request.after("a"),
        request.user("a"),
        request.until(Instant.EPOCH));
  }

  @Test
  void optionsAreEqualExactlyWhenAllTheirPartsAre() {
    assertThat(variants())
        .doesNotHaveDuplicates()
        .isEqualTo(variants())
        .hasSameHashCodeAs(variants());
  }

  @Test
  void aRequestWithoutItsPredicatesKeepsEveryOtherOption() {
    StreamRequest filtered = FULL.filter(event -> false);

    assertThat(filtered).isNotEqualTo(FULL);
    assertThat(filtered.withoutPredicates()).isEqualTo(FULL);
  }

  @Test
  void theirTextHasNoDataKeyHeaderOrUser() {
    Notice notice = Notice.text("orders", "secret").key("secret").header("a", "secret");

    assertThat(Stream.of(notice, FULL).map(Object::toString))
        .allSatisfy(text -> assertThat(text).contains("orders").doesNotContain("secret"));
  }
}
