package io.outboxee.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cloudevents.CloudEvent;
import io.outboxee.relay.contract.Endpoint;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.contract.Sidecar;
import io.outboxee.relay.contract.TransportContract;
import io.outboxee.relay.internal.http.Reply;
import io.outboxee.relay.internal.http.Request;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class DaprTest extends TransportContract {

  private static final String DESTINATION = "shop/orders-ü";

  private final Sidecar sidecar = new Sidecar();
  private volatile Service receiver;
  private final Endpoint application =
      new Endpoint((exchange, body) -> Endpoint.toRoutes(receiver.routes, exchange, body));

  @AfterEach
  void stop() {
    sidecar.close();
    application.close();
  }

  @Test
  void theKeyChoosesTheBrokersPartition() {
    Service shop = sender();
    shop.publish(OrderPlaced.of("a b+c&d=ü", 1));
    shop.sendAll();

    assertThat(sidecar.published)
        .extracting(Sidecar.Published::topic, Sidecar.Published::metadata)
        .containsOnly(tuple(DESTINATION, Map.of("partitionKey", "a b+c&d=ü")));
  }

  @Test
  void aRelayNamesTheMetadataThatItsBrokerReads() {
    Service shop = sender("dapr.key-metadata", " SessionId , metadata.PartitionKey");
    shop.publish(OrderPlaced.of("ann", 1));
    shop.sendAll();

    assertThat(sidecar.published)
        .extracting(Sidecar.Published::metadata)
        .containsOnly(Map.of("SessionId", "ann", "PartitionKey", "ann"));
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", "wrong", Sidecar.API_TOKEN})
  void routesAreClosedWithoutTheToken(String token) {
    Service billing = receiver();
    byte[] event = OrderPlaced.cloudEvent("1", 1).getBytes(UTF_8);
    var request = new Request("in/orders", name -> token, new ByteArrayInputStream(event));

    assertThat(billing.routes.receive(request).status()).isEqualTo(401);
    assertThat(billing.routes.subscribe(request, "")).map(Reply::status).contains(401);
    billing.outbox.deliver();
    assertThat(billing.received).isEmpty();
  }

  @Override
  protected Map<String, String> relay() {
    Map<String, String> relay = new HashMap<>(inbound());
    relay.putAll(
        Map.of(
            "dapr.token",
            Sidecar.API_TOKEN,
            "dapr.endpoint",
            sidecar.api.url() + "/",
            "timeout",
            "500ms"));
    return relay;
  }

  @Override
  protected Map<String, String> inbound() {
    return Map.of(
        "type",
        "dapr",
        "dapr.pubsub",
        Sidecar.PUBSUB,
        "dapr.token",
        Sidecar.APP_TOKEN,
        "prefix",
        "shop/",
        "suffix",
        "-ü");
  }

  @Override
  protected AutoCloseable inflict(Fault fault) {
    return sidecar.api.inflict(fault);
  }

  @Override
  protected List<CloudEvent> taken() {
    return sidecar.published.stream().map(each -> parse(each.envelope())).toList();
  }

  @Override
  protected void inject(byte[] message) {
    sidecar.published.add(new Sidecar.Published(DESTINATION, Map.of(), message));
  }

  @Override
  protected void pushTo(Service next) {
    receiver = next;
  }

  @Override
  protected void push() {
    sidecar.push(URI.create(application.url() + "/"));
  }
}
