package io.outboxee.sse.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.sse.EventSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A browser at the other end of an outlet. */
final class Client implements Outlet {

  private static final int ALL = Integer.MAX_VALUE;

  final EventSource source = new EventSource();
  Subscriber subscriber;
  int writes;
  boolean gone;
  boolean closed;

  /** If set, it takes whole items as a sink does, and keeps their frames here. */
  List<byte[]> frames;

  private int room = ALL;

  List<String> data() {
    return source.messages.stream().map(EventSource.Message::data).toList();
  }

  List<String> types() {
    return source.messages.stream().map(EventSource.Message::type).toList();
  }

  void keepFrames() {
    frames = new ArrayList<>();
  }

  void stall() {
    room = 0;
  }

  /** Reads so many more bytes, and stalls. */
  void readOnly(int bytes) {
    room = bytes;
    subscriber.wake();
  }

  void readAgain() {
    readOnly(ALL);
  }

  @Override
  public void open(Subscriber opened) {
    subscriber = opened;
  }

  @Override
  public boolean flush(Unsent unsent) throws IOException {
    if (gone) {
      throw new IOException("Broken pipe");
    }
    while (room > 0) {
      String text = frames == null ? takeBytes(unsent) : takeItems(unsent);
      if (text.isEmpty()) {
        return true;
      }
      writes++;
      source.read(text);
    }
    return false;
  }

  @Override
  public void close() {
    assertThat(closed).as("closed before").isFalse();
    closed = true;
  }

  private String takeBytes(Unsent unsent) {
    byte[] bytes = unsent.takeBytes(room);
    room -= room == ALL ? 0 : bytes.length;
    return new String(bytes, UTF_8);
  }

  private String takeItems(Unsent unsent) {
    var text = new StringBuilder();
    for (Unsent.Entry next; (next = unsent.take()) != null; ) {
      frames.add(next.item().frame());
      text.append(new String(next.item().frame(), UTF_8)).append(next.restOfId()).append("\n\n");
    }
    return text.toString();
  }
}
