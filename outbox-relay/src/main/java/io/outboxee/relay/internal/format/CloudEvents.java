package io.outboxee.relay.internal.format;

import io.outboxee.Delivery;
import io.outboxee.spi.StoredEvent;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Which attribute carries which part of an event, and the JSON event format. */
public final class CloudEvents {

  /** The media type of the JSON event format. */
  public static final String MEDIA_TYPE = "application/cloudevents+json";

  /** The attribute that marks a CloudEvent. */
  public static final String VERSION = "specversion";

  /** The attribute with the key. */
  public static final String KEY = "partitionkey";

  /** The attribute with the sender's topic. */
  public static final String TOPIC = "outboxtopic";

  /** The attribute with the payload's media type. */
  public static final String CONTENT_TYPE = "datacontenttype";

  /** The attributes of W3C Trace Context, which protocols also carry under these names. */
  public static final List<String> TRACE = List.of("traceparent", "tracestate");

  /** The attribute with a JSON object of the headers that can be no attributes themselves. */
  private static final String HEADERS = "outboxheaders";

  /** Attributes that are no headers. The last four are Dapr's. */
  private static final Set<String> RESERVED =
      Set.of(
          VERSION,
          "id",
          "source",
          "type",
          "time",
          "data",
          "dataschema",
          CONTENT_TYPE,
          KEY,
          TOPIC,
          HEADERS,
          "topic",
          "pubsubname",
          "traceid",
          "expiration");

  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9]{0,19}");
  private static final Pattern VALUE = Pattern.compile("[^\\p{Cc}\\p{IsNoncharacter_Code_Point}]+");

  private CloudEvents() {}

  /** The attributes of an event. One that came from another application keeps its source. */
  public static Map<String, String> attributes(Delivery event, String source) {
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put(VERSION, "1.0");
    attributes.put("id", event.id());
    attributes.put("source", event.headers().getOrDefault(StoredEvent.SOURCE, source));
    attributes.put("type", event.type());
    attributes.put("time", event.publishedAt().toString());
    attributes.put(CONTENT_TYPE, "application/json");
    attributes.put(TOPIC, event.topic());
    String key = event.key();
    if (key != null) {
      attributes.put(KEY, key);
    }
    Map<String, String> others = new TreeMap<>();
    event
        .headers()
        .forEach(
            (name, value) -> (isExtension(name, value) ? attributes : others).put(name, value));
    others.remove(StoredEvent.SOURCE);
    if (!others.isEmpty()) {
      attributes.put(HEADERS, JsonText.inAscii(JsonText.object(others).toString()));
    }
    return Collections.unmodifiableMap(attributes);
  }

  /** The headers that these attributes carry. */
  public static Map<String, String> headers(Map<String, String> attributes) {
    Map<String, String> headers = new HashMap<>(attributes);
    headers
        .entrySet()
        .removeIf(each -> RESERVED.contains(each.getKey()) || each.getValue().isEmpty());
    String others = attributes.get(HEADERS);
    if (others != null) {
      headers.putAll(JsonText.scalars(JsonText.parseObject("The attribute " + HEADERS, others)));
    }
    return headers;
  }

  /** An event in the JSON event format. Its data goes in as it is. */
  public static String toJson(Map<String, String> attributes, String data) {
    String object = JsonText.object(attributes).toString();
    return object.substring(0, object.length() - 1) + ",\"data\":" + data + "}";
  }

  /** Whether the text may be the value of an attribute. */
  public static boolean isValue(String text) {
    return VALUE.matcher(text).matches();
  }

  private static boolean isExtension(String name, String value) {
    return !RESERVED.contains(name) && NAME.matcher(name).matches() && isValue(value);
  }
}
