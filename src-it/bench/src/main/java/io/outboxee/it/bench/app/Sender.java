package io.outboxee.it.bench.app;

/** Sends an event to a broker and waits for its acknowledgement. Only some rows deploy one. */
public interface Sender {
  void send(Sale sale);
}
