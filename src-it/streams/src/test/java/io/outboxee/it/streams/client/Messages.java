package io.outboxee.it.streams.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Keeps a client's events. */
public final class Messages implements Consumer<EventParser> {

  private final List<Message> all = new CopyOnWriteArrayList<>();

  @Override
  public void accept(EventParser event) {
    all.add(event.message());
  }

  /** All of them, once there are at least so many. */
  public List<Message> await(int count) {
    Io.await(count + " events").untilAsserted(() -> assertThat(all).hasSizeGreaterThan(count - 1));
    return List.copyOf(all);
  }
}
