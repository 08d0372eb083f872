package io.outboxee.internal.event;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.ContextPropagator;
import io.outboxee.Outbox;
import io.outboxee.PayloadCodec;
import io.outboxee.PublishValidator;
import io.outboxee.internal.consumer.Attempt;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.jsonb.JsonbCodec;
import io.outboxee.internal.payload.Payloads;
import io.outboxee.node.DurableMethods;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import jakarta.json.bind.Jsonb;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** One version of an application, with no engine: events go from publish straight to a route. */
public final class Bench {

  private static final Jsonb DEFAULT = JsonbCodec.defaultJsonb();

  final List<Staged> staged = new CopyOnWriteArrayList<>();
  public final Catalog catalog = new Catalog();
  public final Events events;
  final Outbox outbox;

  public Bench() {
    this(DEFAULT);
  }

  public Bench(PayloadCodec codec) {
    this(Map.of(), DEFAULT, codec, List.of(), List.of());
  }

  Bench(Jsonb jsonb) {
    this(Map.of(), jsonb, null, List.of(), List.of());
  }

  public Bench(Map<String, String> settings) {
    this(settings, DEFAULT, null, List.of(), List.of());
  }

  Bench(List<ContextPropagator> propagators, List<PublishValidator> validators) {
    this(Map.of(), DEFAULT, null, propagators, validators);
  }

  private Bench(
      Map<String, String> settings,
      Jsonb jsonb,
      PayloadCodec codec,
      List<ContextPropagator> propagators,
      List<PublishValidator> validators) {
    events =
        new Events(
            catalog, Settings.of(settings), new JsonbCodec(jsonb), codec, propagators, validators);
    outbox = events.outbox(staged::add);
  }

  public StoredEvent publish(Object event) {
    outbox.publish(event);
    return staged.get(staged.size() - 1).event();
  }

  ConsumerSpec consumer(Object bean) {
    List<ConsumerSpec> consumers = events.consumersOf(DurableMethods.of(bean));
    assertThat(consumers).hasSize(1);
    return consumers.get(0);
  }

  /** What a consumer of this version gets for the event. */
  public <T> T read(StoredEvent event, Class<T> type) {
    return type.cast(((Payloads) events.format()).readForConsumer(event, type));
  }

  /** Makes one call, as the engine would. */
  static void deliver(ConsumerSpec consumer, StoredEvent... events) throws Exception {
    Route route = consumer.router().route(events[0]);
    try (AutoCloseable context = route.enter(events[0])) {
      route.call(Stream.of(events).map(it -> new Attempt(new Logged(1, 1, 0, it), 1)).toList());
    }
  }
}
