package io.outboxee.internal.event;

import io.outboxee.ContextPropagator;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.consumer.Router;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.payload.Payloads;
import io.outboxee.spi.Kind;
import io.outboxee.spi.StoredEvent;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the methods of one consumer for an event, and reads the event for them. */
final class ConsumerRouter implements Router {

  private final List<Target> targets;
  private final Catalog catalog;
  private final Payloads payloads;
  private final List<ContextPropagator> propagators;
  private final Map<Kind, Class<?>> types = new ConcurrentHashMap<>();
  private final Map<BitSet, Route> routes = new ConcurrentHashMap<>();

  /** Events mostly come in runs of one kind. */
  private volatile @Nullable Routed last;

  private record Routed(Kind kind, String topic, Route route) {}

  ConsumerRouter(
      List<Target> targets,
      Catalog catalog,
      Payloads payloads,
      List<ContextPropagator> propagators) {
    this.targets = targets;
    this.catalog = catalog;
    this.payloads = payloads;
    this.propagators = propagators;
  }

  @Override
  public Route route(StoredEvent event) {
    Routed known = last;
    if (known == null
        || !known.kind().equals(event.kind())
        || !known.topic().equals(event.topic())) {
      known = new Routed(event.kind(), event.topic(), find(event));
      last = known;
    }
    return known.route();
  }

  private Route find(StoredEvent event) {
    Class<?> type = typeOf(event);
    BitSet matching = new BitSet(targets.size());
    for (int i = 0; i < targets.size(); i++) {
      Target target = targets.get(i);
      matching.set(i, target.type().isAssignableFrom(type) && target.takes(event.topic()));
    }
    if (matching.isEmpty()) {
      throw notTaken(event, "has no method for it on the topic " + event.topic());
    }
    return routes.computeIfAbsent(
        matching,
        indexes ->
            new ConsumerRoute(
                indexes.stream().mapToObj(targets::get).toList(), this::read, propagators));
  }

  @Override
  public boolean mayTransact() {
    return targets.stream().anyMatch(Target::transactional);
  }

  private Object read(StoredEvent event) {
    Class<?> type = typeOf(event);
    return type == String.class ? event.json() : payloads.readForConsumer(event, type);
  }

  private Class<?> typeOf(StoredEvent event) {
    Class<?> type = types.get(event.kind());
    if (type == null) {
      type = targets.get(0).isRaw() ? String.class : resolve(event);
      types.put(event.kind(), type);
    }
    return type;
  }

  private Class<?> resolve(StoredEvent event) {
    return targets.stream()
        .flatMap(target -> catalog.resolve(event.kind(), target.type()).stream())
        .findFirst()
        .orElseThrow(() -> notTaken(event, "observes no class of that name"));
  }

  private static UnreadableEvent notTaken(StoredEvent event, String reason) {
    return new UnreadableEvent(
        ("%s was published as %s, and this version of the consumer %s. If the type was renamed, add"
                + " @EventType(formerly = \"%s\"). If the consumer no longer wants such events, call"
                + " OutboxAdmin.narrow, or discard this one.")
            .formatted(event, event.kind().className(), reason, event.kind().name()),
        true,
        null);
  }
}
