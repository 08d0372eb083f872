package io.outboxee.sse.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.sse.EventSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A browser at the other end of an outlet. */
final class Client implements Outlet {

  final EventSource source = new EventSource();
  final List<byte[]> frames = new ArrayList<>();
  Subscriber subscriber;
  int writes;
  boolean gone;
  boolean closed;

  private final StringBuilder unsent = new StringBuilder();
  private boolean stalled;

  List<String> data() {
    return source.messages.stream().map(EventSource.Message::data).toList();
  }

  List<String> types() {
    return source.messages.stream().map(EventSource.Message::type).toList();
  }

  void stall() {
    stalled = true;
  }

  void readAgain() {
    stalled = false;
    subscriber.wake();
  }

  @Override
  public void open(Subscriber opened) {
    subscriber = opened;
  }

  @Override
  public void add(Item item, String restOfId) {
    frames.add(item.frame());
    unsent.append(new String(item.frame(), UTF_8)).append(restOfId).append("\n\n");
  }

  @Override
  public boolean flush() throws IOException {
    if (gone) {
      throw new IOException("Broken pipe");
    }
    if (!stalled && unsent.length() > 0) {
      writes++;
      source.read(unsent.toString());
      unsent.setLength(0);
    }
    return !stalled;
  }

  @Override
  public void close() {
    assertThat(closed).as("closed before").isFalse();
    closed = true;
  }
}
