package io.outboxee.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.outboxee.Delivery;
import io.outboxee.EventKey;
import io.outboxee.EventType;
import io.outboxee.Subscription;
import io.outboxee.jackson.JacksonCodec;
import io.outboxee.relay.contract.Endpoint;
import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import io.outboxee.test.TestOutbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A relay and the route that it sends to, in two applications whose events Jackson writes. */
class JacksonTest {

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes(@JsonSubTypes.Type(name = "card", value = Card.class))
  public interface Payment {}

  public record Card(String lastDigits, @JsonIgnore String number) implements Payment {}

  @EventType(name = "shop.paid", topic = "orders")
  public record Paid(@EventKey String orderId, List<Payment> payments, @Nullable String giftNote) {}

  private final List<Paid> received = new ArrayList<>();
  private final List<Delivery> deliveries = new ArrayList<>();
  private final Service billing =
      withJackson(Service.under("outbox.inbound.in.", Webhooks.ROUTE, "types", "shop.paid"));
  private final Endpoint endpoint =
      new Endpoint((exchange, body) -> Endpoint.toRoutes(billing.routes, exchange, body));

  JacksonTest() {
    billing
        .outbox
        .subscriptions()
        .subscribe(
            Subscription.of("payments", Paid.class),
            (event, delivery) -> {
              received.add(event);
              deliveries.add(delivery);
            });
  }

  @AfterEach
  void stop() {
    endpoint.close();
    billing.close();
  }

  @Test
  void anEventCrossesWithTheMappersNamesAndWithoutWhatItHides() {
    String route = endpoint.url() + "/outbox/inbound/in";
    var relay = Map.of("type", "webhook", "secret", Webhooks.SECRET, "destination", route);
    try (Service shop = withJackson(Service.under("outbox.relay.out.", relay))) {
      shop.publish(new Paid("A-1", List.of(new Card("42", "4242")), null));
      shop.sendAll();
    }
    billing.outbox.deliver();

    assertThat(received).containsExactly(new Paid("A-1", List.of(new Card("42", null)), null));
    assertThat(billing.outbox.admin().event(1).orElseThrow().json())
        .contains("\"order_id\":\"A-1\"", "{\"kind\":\"card\",\"last_digits\":\"42\"}");
  }

  @Test
  void aRouteReadsTheKeyAndChecksTheFieldsByTheMappersNames() throws Exception {
    assertThat(post(Map.of("order_id", "A-2", "payments", List.of(), "colour", "red"))).isEmpty();
    assertThat(post(Map.of("orderId", "A-3", "payments", List.of())))
        .contains("422", "'order_id'", "a rename");
    billing.outbox.deliver();

    assertThat(deliveries).extracting(Delivery::key).containsExactly("A-2");
  }

  private String post(Map<String, Object> data) throws Exception {
    return Webhooks.post(billing, OrderPlaced.cloudEvent("1", 1, "type", "shop.paid", "data", data))
        .json();
  }

  private static Service withJackson(Map<String, String> settings) {
    var mapper = new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
    return new Service(TestOutbox.builder().codec(new JacksonCodec(mapper)), settings);
  }
}
