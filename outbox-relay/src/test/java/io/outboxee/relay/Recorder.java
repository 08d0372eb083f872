package io.outboxee.relay;

import io.outboxee.relay.contract.OrderPlaced;
import io.outboxee.relay.contract.Service;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** An application's own target, which takes what it is not told to refuse. */
final class Recorder implements TargetType, Target {

  final List<List<Message>> sends = new ArrayList<>();
  Predicate<Message> refuses = message -> false;
  Options options;
  boolean closed;

  @Override
  public String name() {
    return "recorder";
  }

  @Override
  public Target create(Options given) {
    options = given;
    return this;
  }

  @Override
  public void send(List<Message> messages) throws IOException {
    if (messages.stream().anyMatch(refuses)) {
      throw new IOException("Refused");
    }
    sends.add(List.copyOf(messages));
  }

  @Override
  public void close() {
    closed = true;
  }

  List<Message> messages() {
    return sends.stream().flatMap(List::stream).toList();
  }

  static OrderPlaced order(Message message) {
    return Service.JSONB.fromJson(message.data(), OrderPlaced.class);
  }
}
