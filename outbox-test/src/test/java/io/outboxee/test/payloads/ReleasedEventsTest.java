package io.outboxee.test.payloads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.outboxee.internal.event.Bench;
import io.outboxee.spi.Kind;
import io.outboxee.spi.StoredEvent;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Events of classes with a sealed field, with the JSON and the fingerprints that 0.1.0 gave them.
 * That version did not look at a sealed type's subtypes, so today's fingerprints differ.
 */
class ReleasedEventsTest {

  public sealed interface Payment {}

  public record Card(String no) implements Payment {}

  public record Unpaid(
      String id, Payment p, List<Payment> ps, Optional<Payment> o, Map<String, Payment> m) {}

  public static class AsMap implements JsonbAdapter<Payment, Map<String, String>> {
    @Override
    public Map<String, String> adaptToJson(Payment payment) {
      return new TreeMap<>(Map.of("kind", "Card", "no", ((Card) payment).no()));
    }

    @Override
    public Payment adaptFromJson(Map<String, String> json) {
      return new Card(json.get("no"));
    }
  }

  public static class Adapted {
    @JsonbTypeAdapter(AsMap.class)
    public Payment p = new Card("none");
  }

  public static sealed class Address permits PostBox {
    public String city;
  }

  public static final class PostBox extends Address {
    public int box;
  }

  public record Addressed(Address a, List<Address> l) {}

  static Stream<Arguments> areReadAndWrittenAsBefore() {
    return Stream.of(
        arguments(Unpaid.class, -1614355178, "{'id':'a','m':{},'o':null,'p':null,'ps':[]}"),
        arguments(Adapted.class, 1171941232, "{'p':{'kind':'Card','no':'1'}}"),
        arguments(Addressed.class, -813489584, "{'a':{'city':'PostBox'},'l':[{'city':null}]}"));
  }

  @ParameterizedTest
  @MethodSource
  void areReadAndWrittenAsBefore(Class<?> type, int fingerprint, String quoted) {
    String json = quoted.replace('\'', '"');
    var kind = new Kind(type.getName(), type.getName(), List.of(), fingerprint);
    var stored = new StoredEvent("1", kind, "orders", null, 1, Map.of(), json.getBytes(UTF_8));
    var bench = new Bench();

    assertThat(bench.publish(bench.read(stored, type)).json()).isEqualTo(json);
  }
}
