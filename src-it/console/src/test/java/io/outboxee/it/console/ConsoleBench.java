package io.outboxee.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How long an operator waits with a million pending and 100,000 dead events. */
class ConsoleBench {

  private static final int DEAD = 100_000;
  private static final int PENDING = 1_000_000;
  private static final long LONGEST_VIEW_MILLIS = 2000;

  /**
   * Copies of the one real event and its parked row, with keys, ids and five causes of their own.
   */
  private static final String FILL =
      """
      insert into outbox_log
      select n, token, logged_at, published_at, n %% %1$d, n %% %1$d %% 16, bytes, fingerprint, 'id-' || n,
        event_type, lineage, topic, 'key-' || n %% %1$d, headers, payload
      from outbox_log, generate_series(2, %1$d + %2$d) as n;
      insert into outbox_parked (consumer_id, attempts, dead, cause, error, %3$s)
      select consumer_id, attempts, dead, cause + position %% 5, error, %3$s
      from (select consumer_id, attempts, dead, cause, error from outbox_parked) as real, outbox_log
      where position between 2 and %1$d;
      update outbox_cursor set position = %1$d;
      update outbox_head set position = %1$d + %2$d
      """;

  /** What becomes of the pending events when the consumer runs and their keys are the dead ones. */
  private static final String PARK_ALL =
      """
      insert into outbox_parked (consumer_id, %3$s)
      select (select id from outbox_consumer), %3$s from outbox_log where position > %1$d;
      update outbox_cursor set position = %1$d + %2$d
      """;

  private static final String EVENT =
      "position, token, logged_at, published_at, key_hash, part, bytes, fingerprint, event_id,"
          + " event_type, lineage, topic, event_key, headers, payload";

  private final Map<String, Long> views = new LinkedHashMap<>();

  @Test
  void everyViewIsQuick() {
    try (Site site = Site.start(ServerKind.LIBERTY.server());
        Console console = new Console(site)) {
      Client api = site.as(Site.OPERATOR);
      site.jam("mail", "ada", 1, Site.NOTE);
      api.post("consumers/mail/pause", "{}").ok();
      Io.await("the handover").until(() -> api.get("consumers/mail").ok().get("owners").isEmpty());
      console.open(Site.OPERATOR, "");
      console.expect(".verdict", "mail");

      change(site, FILL);
      measure("pending", console);
      change(site, PARK_ALL);
      measure("parked", console);
      long started = System.nanoTime();
      JsonNode retried = api.post("consumers/mail/failures/retry", "{'state':'dead'}").ok();
      System.out.printf("retry all: %d ms%n", (System.nanoTime() - started) / 1_000_000);

      assertThat(retried.get("events").asInt()).isEqualTo(DEAD);
      assertThat(views)
          .allSatisfy(
              (view, millis) -> assertThat(millis).as(view).isLessThan(LONGEST_VIEW_MILLIS));
    }
  }

  private static void change(Site site, String sql) {
    site.postgres().execute("postgres", sql.formatted(DEAD, PENDING, EVENT));
    site.postgres().execute("postgres", "vacuum analyze");
  }

  private void measure(String backlog, Console console) {
    view(backlog, console, "", "tbody", "100,000");
    console.photograph("large-" + backlog, "light");
    view(backlog, console, "failures", ".tally b", "20,000");
    view(backlog, console, "events/7", ".cause", "Dead");
    view(backlog, console, "search", ".bar", "The newest 50");
    view(backlog, console, "search?id=id-7", "tbody", "id-7");
  }

  /** The median of five loads of a page, from an empty tab until it shows its data. */
  private void view(String backlog, Console console, String page, String selector, String text) {
    long[] millis = new long[5];
    for (int run = 0; run < millis.length; run++) {
      console.open(Site.OPERATOR, page);
      console.expect(selector, text);
      millis[run] = ((Number) console.script("return performance.now()")).longValue();
    }
    Arrays.sort(millis);
    views.put(backlog + " #/" + page, millis[2]);
    System.out.printf("%s #/%s: %d ms of %s%n", backlog, page, millis[2], Arrays.toString(millis));
  }
}
