package io.outboxee.relay;

import static io.outboxee.relay.Webhooks.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import io.cloudevents.CloudEvent;
import io.outboxee.Envelope;
import io.outboxee.FailedEvent;
import io.outboxee.FailureCause;
import io.outboxee.Failures;
import io.outboxee.relay.contract.Endpoint;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.contract.TransportContract;
import io.outboxee.relay.internal.http.Reply;
import io.outboxee.relay.internal.http.Routes;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookTest extends TransportContract {

  private static final String PRIVATE = "?key=private-part";

  private final List<CloudEvent> taken = new CopyOnWriteArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final List<String> webhookIds = new CopyOnWriteArrayList<>();
  private volatile Service receiver;
  private volatile Endpoint.Handler handler = this::verifyAndPassOn;
  private final Endpoint endpoint =
      new Endpoint(
          (exchange, body) -> {
            webhookIds.add(exchange.getRequestHeaders().getFirst("webhook-id"));
            return handler.answer(exchange, body);
          });

  @AfterEach
  void stop() {
    endpoint.close();
  }

  @Test
  void aRedirectIsAFailureAndNoErrorHoldsASecret() {
    handler =
        (exchange, body) -> {
          exchange.getResponseHeaders().add("Location", endpoint.url() + "/moved");
          return new Reply(307, "\"private-part\"");
        };
    Service shop = patientSender();
    shop.publish(OrderPlaced.of("ann", 1));
    shop.outbox.deliver();

    assertThat(webhookIds).hasSize(1);
    assertThat(shop.errors())
        .singleElement()
        .asString()
        .contains("answered 307", "Redirects are not followed")
        .doesNotContain("private-part", SECRET.substring(6));
  }

  @Test
  void aReceiverThatIsDownIsACauseThatSaysSo() throws Exception {
    Service shop = sender();
    endpoint.close();
    shop.publish(OrderPlaced.of("ann", 1));
    shop.outbox.deliver();

    assertThat(shop.outbox.admin().causes("relay.out"))
        .extracting(FailureCause::summary)
        .containsExactly("java.io.IOException: The request to … failed: java.net.ConnectException");
  }

  @Test
  void anAnswerThatNeverEndsTimesOut() {
    handler =
        (exchange, body) -> {
          exchange.sendResponseHeaders(200, 100);
          exchange.getResponseBody().flush();
          new CountDownLatch(1).await();
          return null;
        };
    Service shop = sender();
    shop.publish(OrderPlaced.of("ann", 1));
    shop.outbox.deliver();

    assertThat(shop.errors()).singleElement().asString().doesNotContain("private-part");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void retryAfterHoldsTheEventAndTheRelay(boolean asDate) {
    String inAnHour =
        DateTimeFormatter.RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC).plusHours(1));
    answerOnceWith(429, asDate ? inAnHour : "3600");
    Service shop = patientSender();
    shop.publish(OrderPlaced.of("ann", 1), OrderPlaced.of("bob", 1));
    shop.outbox.advance(Duration.ofMinutes(50));

    assertThat(webhookIds).hasSize(1);
    assertThat(shop.outbox.admin().find(Failures.retrying("relay.out"), 10))
        .extracting(FailedEvent::attempts)
        .containsExactly(1, 1);
  }

  @Test
  void anOperatorsRetryEndsTheHold() {
    answerOnceWith(503, "3600");
    Service shop = patientSender();
    shop.publish(OrderPlaced.of("ann", 1));
    shop.outbox.deliver();
    shop.outbox.admin().retry(Failures.retrying("relay.out"));
    shop.outbox.deliver();
    shop.publish(OrderPlaced.of("bob", 1));
    shop.outbox.deliver();

    assertThat(webhookIds).hasSize(3);
    assertThat(shop.unsent()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "soon", "-5", "Thu, 01 Jan 1970 00:00:00 GMT"})
  void aShortOrSenselessRetryAfterOnlyDelays(String retryAfter) {
    answerOnceWith(503, retryAfter);
    Service shop = patientSender();
    shop.publish(OrderPlaced.of("ann", 1));
    shop.outbox.advance(Duration.ofSeconds(2));

    assertThat(shop.unsent()).isZero();
    assertThat(webhookIds).hasSize(2).containsOnly(webhookIds.get(0));
  }

  @Test
  void eventsWithOneGivenIdAreDifferentWebhooks() {
    Service shop = patientSender();
    shop.publish(
        Envelope.of(OrderPlaced.of("ann", 1)).id("a.b"),
        Envelope.of(OrderPlaced.of("bob", 1)).id("a.b"));
    shop.sendAll();

    assertThat(webhookIds).hasSize(2).doesNotHaveDuplicates().noneMatch(id -> id.contains("."));
  }

  @Test
  void theRouteIsClosedWithoutTheRightSignature() throws Exception {
    Service billing = receiver();
    String event = OrderPlaced.cloudEvent("1", 1);
    Instant now = Instant.now();
    List<Map<String, String>> wrong =
        List.of(
            Map.of(),
            Webhooks.headers(Webhooks.secret('b'), now, event),
            Webhooks.headers(SECRET, now, event + " "),
            Webhooks.headers(SECRET, now.minusSeconds(600), event),
            Webhooks.headers(SECRET, now.plusSeconds(600), event));
    byte[] body = event.getBytes(UTF_8);

    assertThat(wrong)
        .allMatch(headers -> Webhooks.post(billing, "in", headers, body).status() == 401);
    assertThat(Webhooks.post(billing, "other", Webhooks.headers(SECRET, now, event), body).status())
        .isEqualTo(401);
    billing.outbox.deliver();
    assertThat(billing.received).isEmpty();
  }

  @Test
  void aSecretCanBeRotatedOnEitherSideFirst() throws Exception {
    String both = Webhooks.secret('b') + ", " + SECRET;
    Service shop = sender("secret", both);
    Service billing = receiver();
    shop.publish(OrderPlaced.of("ann", 1));
    shop.sendAll();
    awaitReceived(billing, 1);

    Service rotated = receiver("secret", both);
    assertThat(Webhooks.post(rotated, OrderPlaced.cloudEvent("1", 1)).status()).isEqualTo(204);
  }

  @Override
  protected Map<String, String> relay() {
    return Map.of(
        "type",
        "webhook",
        "secret",
        SECRET,
        "timeout",
        "500ms",
        "destination",
        endpoint.url() + Routes.PATH + "in" + PRIVATE);
  }

  @Override
  protected Map<String, String> inbound() {
    String types = OrderPlaced.TYPE + "," + OrderPlaced.class.getName();
    return Map.of("type", "webhook", "secret", SECRET, "types", types);
  }

  @Override
  protected AutoCloseable inflict(Fault fault) {
    return endpoint.inflict(fault);
  }

  @Override
  protected List<CloudEvent> taken() {
    return taken;
  }

  /** The library signs only text, so bytes that are none are signed here. */
  @Override
  protected void inject(byte[] message) throws Exception {
    Map<String, String> headers = new HashMap<>(Webhooks.headers(SECRET, Instant.now(), ""));
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(Base64.getDecoder().decode(SECRET.substring(6)), "HmacSHA256"));
    mac.update(("msg_1." + headers.get("webhook-timestamp") + ".").getBytes(UTF_8));
    headers.put(
        "webhook-signature", "v1," + Base64.getEncoder().encodeToString(mac.doFinal(message)));
    Reply reply = Webhooks.post(receiver, "in", headers, message);
    if (reply.status() == 204) {
      taken.add(parse(message));
    } else {
      assertThat(reply.status()).isIn(413, 422);
      refusals.add(reply.json());
    }
  }

  @Override
  protected void pushTo(Service next) {
    receiver = next;
  }

  @Override
  protected List<String> refusals(Service unused) {
    return refusals;
  }

  /** One whose requests never time out, for tests that count them. */
  private Service patientSender() {
    return sender("timeout", "5m");
  }

  private void answerOnceWith(int status, String retryAfter) {
    handler =
        (exchange, body) -> {
          handler = this::verifyAndPassOn;
          exchange.getResponseHeaders().add("Retry-After", retryAfter);
          return new Reply(status, "");
        };
  }

  private Reply verifyAndPassOn(HttpExchange exchange, byte[] body) throws Exception {
    new Webhook(SECRET).verify(new String(body, UTF_8), exchange.getRequestHeaders());
    taken.add(parse(body));
    return receiver == null
        ? new Reply(200, "")
        : Endpoint.toRoutes(receiver.routes, exchange, body);
  }
}
