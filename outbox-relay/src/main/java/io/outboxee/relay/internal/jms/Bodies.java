package io.outboxee.relay.internal.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.outboxee.relay.internal.format.JsonText;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads each kind of message as bytes, so that one which is no event can be kept. */
final class Bodies {

  private Bodies() {}

  /** An object message reads as empty: to deserialize it would run code that its sender chose. */
  static byte[] read(Message message, int limit) throws JMSException {
    if (message instanceof BytesMessage bytes) {
      byte[] body = new byte[(int) Math.min(bytes.getBodyLength(), limit + 1L)];
      bytes.readBytes(body);
      return body;
    }
    return text(message).getBytes(UTF_8);
  }

  private static String text(Message message) throws JMSException {
    if (message instanceof MapMessage map) {
      Map<String, Object> members = new TreeMap<>();
      for (Enumeration<?> names = map.getMapNames(); names.hasMoreElements(); ) {
        String name = names.nextElement().toString();
        members.put(name, forJson(map.getObject(name)));
      }
      return JsonText.write(JsonText.object(members));
    }
    if (message instanceof StreamMessage stream) {
      return JsonText.write(JsonText.object(Map.of("values", values(stream))));
    }
    return message instanceof TextMessage text ? requireNonNullElse(text.getText(), "") : "";
  }

  private static List<Object> values(StreamMessage stream) throws JMSException {
    List<Object> values = new ArrayList<>();
    try {
      while (true) {
        values.add(forJson(stream.readObject()));
      }
    } catch (MessageEOFException end) {
      return values;
    }
  }

  private static Object forJson(@Nullable Object value) {
    if (value == null) {
      return JsonValue.NULL;
    }
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return new BigDecimal(number.toString());
    }
    return value instanceof Boolean ? value : value.toString();
  }
}
