package io.outboxee.it.arquillian.jackson;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.outboxee.EventKey;
import io.outboxee.EventType;
import lombok.Builder;
import lombok.Value;
import lombok.extern.jackson.Jacksonized;

@Value
@Builder(toBuilder = true)
@Jacksonized
@EventType(name = "paid", topic = "payments")
public class Paid {

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes(@JsonSubTypes.Type(name = "card", value = Card.class))
  public interface Means {}

  public record Card(String lastDigits) implements Means {}

  @EventKey String orderId;
  Means means;
  @JsonIgnore String cardNumber;
}
