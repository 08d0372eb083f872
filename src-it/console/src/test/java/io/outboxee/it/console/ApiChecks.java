package io.outboxee.it.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.it.harness.Io;
import java.net.URI;
import java.net.URLEncoder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an operator does through the REST API. */
abstract class ApiChecks {

  private final Site site;
  private final Client api;

  ApiChecks(Site site) {
    this.site = site;
    this.api = site.as(Site.OPERATOR);
  }

  private static int events(Client.Reply reply) {
    return reply.ok().get("events").asInt();
  }

  @Test
  void failuresArePagedAndSeenToOneByOneOrAllAtOnce() {
    site.jam("mail", "a,b,c,d", 2, Site.NOTE);
    String failures = "consumers/mail/failures";
    JsonNode cause = api.get("consumers/mail/causes").ok().get(0);
    JsonNode first =
        api.get(failures + "?state=dead&limit=3&cause=" + cause.get("id").asText()).ok();
    JsonNode second = api.get(failures + "?state=dead&limit=3&upTo=" + first.get("next")).ok();
    assertThat(first.findValuesAsText("key")).containsExactly("d", "c", "b");
    assertThat(second.findValuesAsText("key")).containsExactly("a");
    assertThat(second.has("next")).isFalse();

    site.control("mend", "mail");
    long a = cause.get("first").asLong();
    assertThat(events(api.post(failures + "/" + a + "/retry", "{}"))).isOne();
    assertThat(events(api.post(failures + "/" + (a + 1) + "/discard", ""))).isOne();
    api.post(failures + "/" + (a + 1) + "/retry", "{}").isProblem(404, "no failed event");
    assertThat(events(api.post(failures + "/discard", "{'state':'dead','upTo':" + (a + 2) + "}")))
        .isOne();
    assertThat(events(api.post(failures + "/retry", "{'state':'dead'}"))).isOne();
    site.awaitStatus("mail", 0, 0);
    assertThat(site.seen("mail")).containsExactlyInAnyOrder("a1", "a2", "b2", "c2", "d1", "d2");
    assertThat(site.server().log())
        .contains("Operator 'olga' asked to discard the dead events of consumer 'mail': 1 event");
  }

  @Test
  void aStateThatIsReadCanBeSentBack() {
    site.jam("labels", "a", 2, Site.NOTE);
    JsonNode cause = api.get("consumers/labels/causes").ok().get(0);
    long first = cause.get("first").asLong();
    assertThat(cause.get("state").asText()).isEqualTo("DEAD");
    assertThat(handling(first).get("state").asText()).isEqualTo("DEAD");
    assertThat(handling(first + 1).get("state").asText()).isEqualTo("HELD");

    site.control("mend", "labels");
    String choice = "{'state':" + cause.get("state") + "}";
    assertThat(events(api.post("consumers/labels/failures/retry", choice))).isOne();
  }

  private JsonNode handling(long position) {
    return api.get("events/" + position).ok().at("/consumers/0");
  }

  @Test
  void aLongCallIsRunningAndNoFailure() {
    site.stall("slow", 3);
    long first = api.get("events?topic=slow").ok().at("/events/2/position").asLong();

    JsonNode status = api.get("consumers/slow").ok();
    assertThat(Stream.of("pending", "held", "retrying", "dead").map(it -> status.get(it).asInt()))
        .containsExactly(0, 2, 0, 0);
    assertThat(handling(first).get("state").asText()).isEqualTo("RUNNING");
    assertThat(handling(first).get("attempts").asInt()).isZero();
    assertThat(api.get("consumers/slow/causes").ok()).isEmpty();
    api.post("consumers/slow/failures/" + first + "/discard", "{}")
        .isProblem(404, "no failed event");
    assertThat(events(api.post("consumers/slow/failures/discard", "{'state':'RETRYING'}")))
        .isZero();

    site.control("release", "slow");
    site.awaitStatus("slow", 0, 0);
    assertThat(site.seen("slow")).containsExactly("a1", "a2", "a3");
  }

  @Test
  void aPausedConsumerIsReplayedAfterADryRun() {
    site.control("subscribe", "books");
    site.publish("books", "a", 3, Site.NOTE);
    Io.await("three deliveries")
        .until(() -> api.get("consumers/books").ok().get("delivered").asInt() == 3);
    String replay = "consumers/books/replay";
    assertThat(events(api.post(replay, "{'time':'2001-01-01T01:00+01:00','dryRun':true}")))
        .isEqualTo(3);
    String second =
        "{'position':" + api.get("events?topic=books").ok().at("/events/1/position") + "}";
    api.post(replay, second).isProblem(409, "Pause it");
    api.post("consumers/books/pause", "{}").ok();
    assertThat(events(api.post(replay, second))).isEqualTo(2);
    api.post("consumers/books/resume", "{}").ok();
    site.awaitStatus("books", 0, 0);
    assertThat(site.seen("books")).containsExactly("a1", "a2", "a3", "a2", "a3");
  }

  @Test
  void anErasedKeyIsInNoTableAndNoStream() throws Exception {
    site.jam("orders", "Zoë & co,grace", 2, Site.NOTE);
    String search = "events?key=" + URLEncoder.encode("Zoë & co", UTF_8);
    assertThat(api.get(search).ok().get("events")).hasSize(2);
    assertThat(streamed()).contains("Zoë");

    assertThat(events(api.post("erasures", "{'key':'Zoë & co'}"))).isEqualTo(2);

    JsonNode found = api.get(search).ok();
    assertThat(found.findValuesAsText("erased")).containsExactly("true", "true");
    assertThat(api.get("events/" + found.at("/events/0/position")).ok().get("json").asText())
        .isEmpty();
    site.awaitStatus("orders", 1, 1);
    assertThat(streamed()).doesNotContain("Zoë");
    try (var connection = site.postgres().connect("postgres");
        var rows =
            connection
                .createStatement()
                .executeQuery(
                    "select string_agg(concat(event_key, convert_from(payload, 'UTF8')), '') from"
                        + " (select event_key, payload from outbox_log union all"
                        + " select event_key, payload || coalesce(error, '') from outbox_parked) as kept")) {
      rows.next();
      assertThat(rows.getString(1)).contains("grace").doesNotContain("Zoë");
    }
  }

  /** The stream of orders from the start of the log up to the last order, which is Grace's. */
  private String streamed() throws Exception {
    URI stream = site.server().uri("/app/outbox/streams/orders?after=0-0");
    try (var lines =
        new java.io.BufferedReader(
            new java.io.InputStreamReader(stream.toURL().openStream(), UTF_8))) {
      String text =
          lines
              .lines()
              .takeWhile(line -> !line.matches(".*grace.*\"number\":2.*"))
              .collect(Collectors.joining());
      assertThat(api.get("overview").ok().at("/streams/subscribers/orders").asInt()).isPositive();
      return text;
    }
  }

  @Test
  void onlyAConsumerThatNoNodeHasIsRemoved() {
    site.control("subscribe", "old");
    api.post("consumers/old/narrow", "{}").ok();
    api.delete("consumers/old").isProblem(409, "A live node still has");
    site.control("unsubscribe", "old");
    Io.await("the node to let go")
        .until(() -> !api.get("consumers/old").ok().get("deployed").asBoolean());
    api.delete("consumers/old").ok();
    assertThat(api.get("overview").ok().findValuesAsText("name")).doesNotContain("old");
    api.get("consumers/old").isProblem(404, "no consumer 'old'");
  }

  @Test
  void schemasAreAddedReadForcedAndRemoved() {
    String schema = "schemas/refunds/shop.refund";
    String typed = "{'schema':{'type':'object','properties':{'total':{'type':'%s'}}}%s}";
    api.post(schema, typed.formatted("number", "")).ok();
    api.post(schema, typed.formatted("string", "")).isProblem(409, "total");
    assertThat(
            api.post(schema, typed.formatted("string", ",'force':true")).ok().get("number").asInt())
        .isEqualTo(2);
    assertThat(api.get(schema).ok()).hasSize(2);
    assertThat(api.get("schemas").ok().findValuesAsText("type")).contains("shop.refund");
    api.delete(schema).ok();
    api.get(schema).isProblem(404, "no schema");
    assertThat(site.server().log())
        .contains(
            "Operator 'olga' asked to force the schema of 'shop.refund' on 'refunds': version 2");
  }

  @Test
  void aMistakeIsRefusedWithItsRemedyAndChangesNothing() {
    site.jam("kept", "a", 1, Site.NOTE);
    String discard = "consumers/kept/failures/discard";
    api.post(discard, "{}").isProblem(400, "DEAD or RETRYING");
    api.post(discard, "{'state':'dead','cuase':'x'}").isProblem(400, "'cuase', but takes");
    api.post(discard, "{'state':'dead','cause':null}").isProblem(400, "is null");
    api.post(discard, "{'state':'dead','cause':''}").isProblem(400, "not the id of one");
    api.post(discard + "?upTo=1", "{'state':'dead'}").isProblem(400, "takes nothing");
    api.post(discard, "{'state':'dead'").isProblem(400, "not a JSON object");
    api.post(discard, "['dead']").isProblem(400, "not a JSON object");
    api.post(discard, "[".repeat(100_000)).isProblem(400, "deeper than 100");
    api.post(discard, " ".repeat((1 << 20) + 1)).isProblem(413, "limit");
    api.post("erasures", "{'topic':'kept'}").isProblem(400, "an id or a key");
    api.post("consumers/kept/replay", "{'dryRun':true}").isProblem(400, "one of the two");
    api.get("events?limit=1001").isProblem(400, "from 1 to 1000");
    api.get("events?from=yesterday").isProblem(400, "with its zone");
    api.get("events?key=%00").isProblem(400, "no NUL");
    api.get("events/first").isProblem(400, "whole number");
    api.get("events/999999999").isProblem(404, "yet to come");
    api.get("nothing").isProblem(404, "openapi.json");
    assertThat(events(api.post(discard, "\uFEFF{ 'state': ' Dead ' }\r\n"))).isOne();
  }
}
