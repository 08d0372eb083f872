package io.outboxee.it.streams.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Reads the body of an event stream. It makes no garbage, so that benchmarks measure the server.
 */
public final class EventParser {

  private final Consumer<EventParser> listener;
  private final Bytes line = new Bytes();
  private final Bytes name = new Bytes();
  private final Bytes data = new Bytes();
  private final Bytes id = new Bytes();
  private final Bytes lastId = new Bytes();
  private boolean afterReturn;

  /** The listener is called with each event, which it reads from the parser during the call. */
  EventParser(Consumer<EventParser> listener) {
    this.listener = listener;
  }

  public Message message() {
    return new Message(name.text(0), data.text(1), id.text(0));
  }

  /** A number in the event's JSON, after a text such as {@code "n":}, or -1. */
  public long number(byte[] label) {
    for (int i = 0; i + label.length < data.length; i++) {
      if (data.has(label, i)) {
        long number = 0;
        for (int j = i + label.length; Character.isDigit(data.array[j]); j++) {
          number = number * 10 + data.array[j] - '0';
        }
        return number;
      }
    }
    return -1;
  }

  String lastEventId() {
    return lastId.text(0);
  }

  void read(byte[] bytes, int from, int to) {
    while (from < to) {
      int end = from;
      while (end < to && (bytes[end] > '\r' || (bytes[end] != '\n' && bytes[end] != '\r'))) {
        end++;
      }
      line.append(bytes, from, end);
      afterReturn &= end == from;
      if (end < to) {
        if (!afterReturn || bytes[end] == '\r') {
          endLine();
        }
        afterReturn = bytes[end] == '\r';
      }
      from = end + 1;
    }
  }

  private void endLine() {
    if (line.length == 0) {
      lastId.length = 0;
      lastId.append(id.array, 0, id.length);
      if (data.length > 0) {
        listener.accept(this);
      }
      name.length = 0;
      data.length = 0;
    } else if (line.has(Bytes.DATA, 0)) {
      appendValue(Bytes.DATA, data);
      data.append(Bytes.LINE_FEED, 0, 1);
    } else if (line.has(Bytes.EVENT, 0)) {
      name.length = 0;
      appendValue(Bytes.EVENT, name);
    } else if (line.has(Bytes.ID, 0)) {
      id.length = 0;
      appendValue(Bytes.ID, id);
    }
    line.length = 0;
  }

  private void appendValue(byte[] field, Bytes target) {
    boolean space = line.length > field.length && line.array[field.length] == ' ';
    target.append(line.array, field.length + (space ? 1 : 0), line.length);
  }

  private static final class Bytes {
    static final byte[] DATA = "data:".getBytes(UTF_8);
    static final byte[] EVENT = "event:".getBytes(UTF_8);
    static final byte[] ID = "id:".getBytes(UTF_8);
    static final byte[] LINE_FEED = {'\n'};

    byte[] array = new byte[32];
    int length;

    void append(byte[] bytes, int from, int to) {
      if (length + to - from > array.length) {
        array = Arrays.copyOf(array, 2 * (length + to - from));
      }
      System.arraycopy(bytes, from, array, length, to - from);
      length += to - from;
    }

    boolean has(byte[] text, int at) {
      return at + text.length <= length
          && Arrays.equals(array, at, at + text.length, text, 0, text.length);
    }

    String text(int withoutLast) {
      return new String(array, 0, length - withoutLast, UTF_8);
    }
  }
}
