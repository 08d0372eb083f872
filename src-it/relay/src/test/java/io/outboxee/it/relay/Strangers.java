package io.outboxee.it.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.relay.app.Visits;
import io.outboxee.relay.contract.Sidecar;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Senders of other makes, which write to a party in each form that its routes take. */
final class Strangers {

  private static final byte[] KEY = "a secret of thirty-two bytes, ok".getBytes(UTF_8);

  private final Party party;

  /** Gives a party that is not yet deployed the routes and the consumers. */
  Strangers(Party party) {
    this.party = party;
    party.moreClasses.add(Visits.class);
    String secret = Base64.getEncoder().encodeToString(KEY);
    route(
        "hooks", Map.of("type", "webhook", "secret", secret, "types", "desk.visited,desk.closed"));
    route(
        "binary",
        Map.of("type", "webhook", "secret", secret, "types", "desk.visited", "binary", "true"));
    route("bus", Map.of("type", "dapr", "dapr.pubsub", "other"));
  }

  void sendEachForm() throws Exception {
    String plain = "{'type': 'desk.visited', 'timestamp': '2026-01-02T03:04:05Z', 'data': %s}";
    String text = "'" + visit(6).replace("'", "\\'") + "'";
    String wrapped = "{'schema': {'type': 'struct', 'optional': false}, 'payload': %s}";
    List<String> bodies =
        List.of(
            "[" + event("1", visit(1)) + "," + event("2", visit(2)) + "]",
            plain.formatted(visit(3)),
            plain.formatted(visit(3)),
            event("4", wrapped.formatted(visit(4))),
            event("5", "'" + visit(5).replace("'", "\\'") + "'"),
            event("6", wrapped.formatted(text)),
            "{'specversion': '1.0', 'id': 'c', 'source': '/s', 'type': 'desk.closed'}");
    for (String body : bodies) {
      assertThat(send("hooks", "webhook", body, Map.of())).as(body).isEqualTo("204 ");
    }
    assertThat(send("hooks", "svix", plain.formatted(visit(7)), Map.of())).isEqualTo("204 ");
    assertThat(send("hooks", "webhook", visit(8), binary("a")))
        .startsWith("422")
        .contains("hooks.binary");
    assertThat(send("binary", "webhook", visit(8), binary("a"))).isEqualTo("204 ");
    assertThat(send("binary", "webhook", visit(8), binary("b"))).isEqualTo("204 ");
    assertThat(send("binary", "webhook", visit(9), binary("a"))).isEqualTo("204 ");

    String sparse = event("10", "{'customer': 'ann', 'number': 10, 'colour': 'red'}");
    assertThat(send("hooks", "webhook", sparse, Map.of())).isEqualTo("204 ");
    for (String number : List.of("3000000000", "2.7")) {
      String unfit = event("11", visit(11).replace("11", number));
      assertThat(send("hooks", "webhook", unfit, Map.of()))
          .startsWith("422")
          .contains("Visited.number");
    }

    var expected =
        Map.of("ann", LongStream.rangeClosed(1, 10).boxed().toList(), "nobody", List.of(0L));
    Io.await("the visits")
        .untilAsserted(() -> assertThat(party.ledger("visited")).isEqualTo(expected));
  }

  void haveKeptMessagesErased() throws Exception {
    for (String data :
        List.of(
            "{'customer': 'bob', 'number': 'private'}",
            "{'customer': 'bob', 'private",
            "{'customer': 'eve', 'number': 'x', 'note': 'bob'}")) {
      String message = event("kept", data).replace('\'', '"');
      var token = Map.of("dapr-api-token", Sidecar.APP_TOKEN);
      assertThat(party.post("outbox/inbound/bus", token, message).statusCode()).isEqualTo(200);
    }
    Io.await("dead events").until(() -> party.count("outbox_parked where dead = 1") == 3);

    assertThat(party.post("erase?bob").body()).isEqualTo("2");

    assertThat(party.count("outbox_parked where dead = 1")).isOne();
    assertThat(party.count("outbox_log where position('private' in payload) > 0")).isZero();
  }

  private void route(String name, Map<String, String> settings) {
    party.settings.put("outbox.inbound." + name + ".topics", "visits");
    settings.forEach(
        (key, value) -> party.settings.put("outbox.inbound." + name + "." + key, value));
  }

  /** Returns the status and the body of the answer. The same body is the same webhook. */
  private String send(String route, String make, String quoted, Map<String, String> more)
      throws Exception {
    String body = quoted.replace('\'', '"');
    String id = "msg_" + body.hashCode();
    String time = Long.toString(Instant.now().getEpochSecond());
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
    byte[] signature = mac.doFinal(String.join(".", id, time, body).getBytes(UTF_8));
    Map<String, String> headers = new HashMap<>(more);
    headers.put(make + "-id", id);
    headers.put(make + "-timestamp", time);
    headers.put(make + "-signature", "v1," + Base64.getEncoder().encodeToString(signature));
    var answer = party.post("outbox/inbound/" + route, headers, body);
    return answer.statusCode() + " " + answer.body();
  }

  private static Map<String, String> binary(String id) {
    return Map.of(
        "Content-Type", "application/json",
        "Ce-Specversion", "1.0",
        "Ce-Id", id,
        "Ce-Source", "/s",
        "Ce-Type", "desk.visited",
        "Ce-Partitionkey", id);
  }

  private static String event(String id, String data) {
    return "{'specversion': '1.0', 'id': '%s', 'source': '/s', 'type': 'desk.visited', 'data': %s}"
        .formatted(id, data);
  }

  private static String visit(int number) {
    return "{'customer': 'ann', 'number': %d, 'note': 'hello'}".formatted(number);
  }
}
