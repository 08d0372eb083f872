package io.outboxee.it.upgrade.app;

import io.outboxee.Envelope;
import io.outboxee.it.upgrade.app.ShopEvent.Shape;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * What a test asks a node to publish.
 *
 * @param key the key, or null for that of the event's class
 * @param deliverAt when it falls due, or null for at once
 * @param givenId its id, or null to have one made
 */
public record Order(
    long number,
    Shape shape,
    String topic,
    String key,
    Map<String, String> headers,
    Instant deliverAt,
    String givenId) {

  /** A plain event with one awkward header. */
  public static Order of(long number, String topic, String key) {
    return new Order(number, Shape.PLAIN, topic, key, Map.of("a b=ü", "1,\n2%&=😀"), null, null);
  }

  /** The same with another payload. */
  public Order shaped(Shape shape) {
    return new Order(number, shape, topic, key, headers, deliverAt, givenId);
  }

  /** The same, with trouble for consumers. */
  public Order causing(Trouble trouble) {
    var more = new HashMap<>(headers);
    more.put(Trouble.HEADER, trouble.name());
    return new Order(number, shape, topic, key, more, deliverAt, givenId);
  }

  /** The same, delayed. */
  public Order at(Instant deliverAt) {
    return new Order(number, shape, topic, key, headers, deliverAt, givenId);
  }

  /** The same with a given id. */
  public Order withId(String givenId) {
    return new Order(number, shape, topic, key, headers, deliverAt, givenId);
  }

  Envelope envelope() {
    Envelope envelope = Envelope.of(shape.of(number)).topic(topic);
    for (var header : headers.entrySet()) {
      envelope = envelope.header(header.getKey(), header.getValue());
    }
    envelope = key == null ? envelope : envelope.key(key);
    envelope = deliverAt == null ? envelope : envelope.deliverAt(deliverAt);
    return givenId == null ? envelope : envelope.id(givenId);
  }
}
