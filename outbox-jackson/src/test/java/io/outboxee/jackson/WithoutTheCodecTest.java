package io.outboxee.jackson;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.NullSerializer;
import com.google.gson.annotations.Expose;
import io.outboxee.Durable;
import io.outboxee.internal.event.Bench;
import io.outboxee.spi.Kind;
import io.outboxee.spi.StoredEvent;
import io.outboxee.test.TestOutbox;
import jakarta.enterprise.event.Observes;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Classes that were written for Jackson, in an application whose events JSON-B writes. */
class WithoutTheCodecTest {

  public record Paid(@JsonProperty("order_id") String id, @JsonIgnore String cardNumber) {}

  public record Card(@JsonIgnore String number) {}

  public record Deep(Map<String, List<Optional<Card[]>>> cards) {}

  public sealed interface Payment {}

  public record ByCard(Card card) implements Payment {}

  public record Sealed(Payment payment) {}

  public record Change<T>(T after) {}

  public record Generic(Change<Card> change) {}

  public interface HasToken {
    @JsonIgnore
    String token();
  }

  public record Inherited(String token) implements HasToken {}

  @JsonIgnoreProperties("token")
  public record Listed(String token) {}

  public record WriteOnly(@JsonProperty(access = JsonProperty.Access.WRITE_ONLY) String password) {}

  public record Masked(@JsonSerialize(using = NullSerializer.class) String token) {}

  public record Computed(String id) {
    @JsonIgnore
    public String getToken() {
      return "s3cret";
    }
  }

  public record Helped(String id) {
    public List<Card> getCards() {
      return List.of(new Card("4242"));
    }
  }

  public record Vague(String id) {
    public Object getDetails() {
      return new Card("4242");
    }
  }

  public record Basket(List<Helped> lines) {}

  public record Amount(int cents) {
    @JsonbTransient
    public Card getCard() {
      return new Card("4242");
    }

    public List<Integer> getParts() {
      return List.of(cents);
    }
  }

  public record Exposed(@Expose String id, String cardNumber) {}

  public record AllExposed(@Expose String id) {}

  @JacksonAnnotationsInside
  @JsonIgnore
  @Retention(RetentionPolicy.RUNTIME)
  public @interface Secret {}

  public record Bundled(@Secret String token) {}

  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  public record Snakes(String orderId) {}

  public enum State {
    @JsonProperty("open")
    OPEN
  }

  public record Stated(State state) {}

  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Harmless(
      @JsonProperty(value = "id", required = true) String id,
      @JsonProperty("order_id") @JsonbProperty("order_id") String orderId,
      @JsonFormat(pattern = "dd.MM.yyyy") @JsonbDateFormat("dd.MM.yyyy") LocalDate paidOn,
      @JsonIgnore @JsonbTransient String cardNumber) {
    @JsonCreator
    public Harmless {}
  }

  private final Bench bench = new Bench();

  static Stream<Arguments> changed() {
    return Stream.of(
        arguments(new Paid("7", "4242"), "Paid.id"),
        arguments(new Deep(Map.of()), "Card.number"),
        arguments(new Sealed(null), "Card.number"),
        arguments(new Generic(null), "Card.number"),
        arguments(new Inherited("t"), "HasToken.token"),
        arguments(new Listed("t"), "Listed has"),
        arguments(new WriteOnly("p"), "WriteOnly.password"),
        arguments(new Masked("t"), "Masked.token"),
        arguments(new Computed("7"), "Computed.getToken"),
        arguments(new Helped("7"), "Card.number"),
        arguments(new Vague("7"), "Card.number"),
        arguments(new Basket(List.of(new Helped("7"))), "Card.number"),
        arguments(new Bundled("t"), "Bundled.token"),
        arguments(new Snakes("7"), "Snakes has"),
        arguments(new Stated(State.OPEN), "State.OPEN"));
  }

  @ParameterizedTest
  @MethodSource("changed")
  void anAnnotationThatWouldChangeTheJsonIsRefusedWithTheRemedy(Object event, String place) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bench.publish(event))
        .withMessageContainingAll(place, "JSON-B does not honour", "outbox-jackson");
  }

  @Test
  void soIsOneInTheDataOfANotice() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bench.events.format().write(Map.of("cards", List.of(new Card("4242")))))
        .withMessageContainingAll("Card.number", "@JsonbTransient");
  }

  @Test
  void soIsAFieldThatGsonWouldNotExpose() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bench.publish(new Exposed("7", "4242")))
        .withMessageContainingAll("Exposed.cardNumber", "@Expose", "@JsonbTransient");
    assertThat(bench.publish(new AllExposed("7")).json()).isEqualTo("{\"id\":\"7\"}");
  }

  @Test
  void oneBehindAHelperThatIsNotWrittenIsLetThrough() {
    assertThat(bench.publish(new Amount(7)).json()).isEqualTo("{\"cents\":7,\"getParts\":[7]}");
  }

  @Test
  void oneThatAsksForWhatJsonbDoesIsLetThrough() {
    assertThat(bench.publish(new Harmless("1", "2", LocalDate.EPOCH, "4242")).json())
        .isEqualTo("{\"id\":\"1\",\"order_id\":\"2\",\"paidOn\":\"01.01.1970\"}");
  }

  @Test
  void storedEventsOfSuchAClassAreStillDelivered() {
    int released = (int) StoredEvent.hash("{cardNumber:java.lang.String;id:java.lang.String;}");
    var kind = new Kind("paid", Paid.class.getName(), List.of(), released);
    byte[] json = "{\"cardNumber\":\"4242\",\"id\":\"7\"}".getBytes(UTF_8);
    var stored = new StoredEvent("1", kind, "orders", null, 1, Map.of(), json);
    Object consumer =
        new Object() {
          @Durable("payments")
          void take(@Observes Paid paid) {}
        };

    assertThat(TestOutbox.create().observe(consumer)).isSameAs(consumer);
    assertThat(bench.read(stored, Paid.class)).isEqualTo(new Paid("7", "4242"));
    assertThat(new Bench(new JacksonCodec()).read(stored, Paid.class).id()).isEqualTo("7");
  }
}
