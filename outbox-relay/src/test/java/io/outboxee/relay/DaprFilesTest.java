package io.outboxee.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.relay.contract.Sidecar;
import io.outboxee.relay.internal.format.JsonText;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

/** The component and the resiliency policy that come with the project. */
class DaprFilesTest {

  private static final List<Integer> ALL = List.of(1, 2, 3);

  @Test
  void theComponentLosesNothingAndKeepsTheOrder() throws IOException {
    Map<String, String> metadata = metadata();

    assertThat(metadata.keySet()).isEqualTo(DaprOnRabbitMq.DEFAULTS.keySet());
    assertThat(receivedThroughOutages(metadata)).isEqualTo(ALL);
  }

  @ParameterizedTest
  @CsvSource({
    "publisherConfirm, false",
    "deliveryMode, 0",
    "durable, false",
    "deletedWhenUnused, true",
    "autoAck, true",
    "requeueInFailure, false",
    "prefetchCount, 0"
  })
  void eachOfItsValuesIsNeeded(String name, String other) throws IOException {
    Map<String, String> metadata = metadata();
    metadata.put(name, other);

    assertThat(receivedThroughOutages(metadata)).isNotEqualTo(ALL);
  }

  @Test
  void thePolicyRetriesEveryDeliveryOfTheComponentForEverAndNoPublish() throws IOException {
    JsonObject component = read("rabbitmq.yaml");
    JsonObject resiliency = read("resiliency.yaml");
    String target = "/spec/targets/components/" + text(component, "/metadata/name");
    String policy = "/spec/policies/retries/" + text(resiliency, target + "/inbound/retry");

    assertThat(text(component, "/kind")).isEqualTo("Component");
    assertThat(text(component, "/spec/type")).isEqualTo("pubsub.rabbitmq");
    assertThat(text(resiliency, "/kind")).isEqualTo("Resiliency");
    assertThat(resiliency.getValue(target).asJsonObject()).containsOnlyKeys("inbound");
    assertThat(resiliency.getValue(policy).asJsonObject())
        .containsOnlyKeys("policy", "duration", "maxRetries");
    assertThat(text(resiliency, policy + "/maxRetries")).isEqualTo("-1");
  }

  /** The broker crashes, the receiver's database fails once, and then its sidecar restarts. */
  private static List<Integer> receivedThroughOutages(Map<String, String> metadata) {
    var rabbit = new DaprOnRabbitMq(metadata);
    try (var sidecar = new Sidecar();
        var shop = new Service(relayTo(sidecar));
        var billing = new Service(Service.under("outbox.inbound.in.", Webhooks.DAPR))) {
      Predicate<byte[]> route =
          message -> {
            boolean stored = Webhooks.postAsDapr(billing, message).status() == 200;
            billing.databaseIsDown = false;
            return stored;
          };
      ALL.forEach(number -> shop.publish(OrderPlaced.of("ann", number)));
      shop.sendAll();
      rabbit.takeFrom(sidecar);
      rabbit.crash();
      billing.databaseIsDown = true;
      rabbit.deliver(route);
      rabbit.stopTheReceiversSidecar();
      rabbit.deliver(route);
      billing.outbox.deliver();
      return billing.received.stream().map(OrderPlaced::number).toList();
    }
  }

  private static Map<String, String> relayTo(Sidecar sidecar) {
    return Service.under(
        "outbox.relay.out.",
        Webhooks.DAPR,
        "dapr.token",
        Sidecar.API_TOKEN,
        "dapr.endpoint",
        sidecar.api.url());
  }

  /** All but the secret. */
  private static Map<String, String> metadata() throws IOException {
    Map<String, String> metadata = new HashMap<>();
    read("rabbitmq.yaml").getValue("/spec/metadata").asJsonArray().stream()
        .map(JsonValue::asJsonObject)
        .filter(item -> item.containsKey("value"))
        .forEach(item -> metadata.put(item.getString("name"), item.getString("value")));
    return metadata;
  }

  private static JsonObject read(String file) throws IOException {
    return JsonText.object(new Yaml().load(Files.readString(Path.of("dapr", file))));
  }

  private static String text(JsonObject file, String pointer) {
    return JsonText.text(file.getValue(pointer));
  }
}
