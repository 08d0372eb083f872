package io.outboxee.sse;

import java.util.ArrayList;
import java.util.List;

/** Reads an event stream a character at a time, by the steps of the WHATWG HTML standard. */
public final class EventSource {

  public record Message(String type, String data, String lastEventId) {}

  public final List<Message> messages = new ArrayList<>();
  public String lastEventId = "";
  public long retry = -1;

  private final StringBuilder line = new StringBuilder();
  private final StringBuilder data = new StringBuilder();
  private String type = "";
  private String id = "";
  private boolean afterCarriageReturn;

  public EventSource read(String text) {
    for (char c : text.toCharArray()) {
      if (c == '\r' || (c == '\n' && !afterCarriageReturn)) {
        process(line.toString());
        line.setLength(0);
      } else if (c != '\n') {
        line.append(c);
      }
      afterCarriageReturn = c == '\r';
    }
    return this;
  }

  private void process(String text) {
    if (text.isEmpty()) {
      dispatch();
      return;
    }
    int colon = text.indexOf(':');
    String value = colon < 0 ? "" : text.substring(colon + 1).replaceFirst("^ ", "");
    switch (colon < 0 ? text : text.substring(0, colon)) {
      case "event" -> type = value;
      case "data" -> data.append(value).append('\n');
      case "id" -> id = value.indexOf(0) < 0 ? value : id;
      case "retry" -> retry = value.matches("[0-9]+") ? Long.parseLong(value) : retry;
      default -> {}
    }
  }

  private void dispatch() {
    lastEventId = id;
    if (data.length() > 0) {
      String name = type.isEmpty() ? "message" : type;
      messages.add(new Message(name, data.substring(0, data.length() - 1), id));
    }
    data.setLength(0);
    type = "";
  }
}
