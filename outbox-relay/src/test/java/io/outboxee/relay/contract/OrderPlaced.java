package io.outboxee.relay.contract;

import io.outboxee.EventKey;
import io.outboxee.EventType;
import java.util.LinkedHashMap;
import java.util.Map;

/** The event of these tests. Its number counts within its key. */
@EventType(name = OrderPlaced.TYPE, topic = "orders")
public record OrderPlaced(@EventKey String customer, int number, String note) {

  public static final String TYPE = "shop.order-placed";

  /** One without a note. */
  public static OrderPlaced of(String customer, int number) {
    return new OrderPlaced(customer, number, "");
  }

  /** One as another application would send it, with these members changed or, if null, left out. */
  public static String cloudEvent(String id, int number, Object... changes) {
    Map<Object, Object> members = new LinkedHashMap<>();
    members.put("specversion", "1.0");
    members.put("id", id);
    members.put("source", "/elsewhere");
    members.put("type", TYPE);
    members.put("data", of("ann", number));
    for (int i = 0; i < changes.length; i += 2) {
      members.put(changes[i], changes[i + 1]);
    }
    return Service.JSONB.toJson(members);
  }
}
