package io.outboxee.sse.internal.hub;

import io.outboxee.spi.Mark;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StreamMonitor;
import io.outboxee.sse.StreamRequest;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A hub over a fake log, with threads that are stepped. */
abstract class HubFixture {

  static final StreamRequest ORDERS = StreamRequest.of("orders");
  static final Duration HEARTBEAT = Duration.ofSeconds(15);

  private static final Jsonb JSONB = JsonbBuilder.create();

  final SteppedThreads threads = new SteppedThreads();
  final FakeLog log = new FakeLog(threads::write);
  Hub hub;

  /** Takes settings as {@code name=value}, without {@code outbox.sse.}. */
  void start(String... settings) {
    Map<String, String> values = new HashMap<>();
    for (String setting : settings) {
      values.put("outbox.sse." + setting.split("=")[0], setting.split("=")[1]);
    }
    var read = Settings.of(values);
    hub =
        new Hub(
            log,
            HubSettings.read(read),
            threads,
            Runnable::run,
            JSONB::fromJson,
            StreamMonitor.NONE);
    read.check();
    hub.start();
    threads.settle();
  }

  Client connect(StreamRequest request) {
    return connect(request, Permit.PUBLIC);
  }

  Client connect(StreamRequest request, Permit permit) {
    var client = new Client();
    hub.connect(request, permit, client);
    threads.settle();
    return client;
  }

  Client resume(Mark mark) {
    return connect(ORDERS.after(StreamId.of(mark)));
  }

  Client reconnect(Client before) {
    before.subscriber.close();
    return connect(ORDERS.after(before.source.lastEventId));
  }

  /** Commits events whose data is their position, of which this node has not heard yet. */
  void commit(String topic, int count) {
    for (int i = 0; i < count; i++) {
      log.commit(topic, null, Map.of(), Integer.toString(log.events.size() + 1));
    }
  }

  void publish(String topic, int count) {
    commit(topic, count);
    tail();
  }

  void tail() {
    log.tail();
    threads.settle();
  }

  static List<String> numbers(int first, int last) {
    return IntStream.rangeClosed(first, last).mapToObj(Integer::toString).toList();
  }
}
