package io.outboxee.relay;

import io.outboxee.relay.contract.Sidecar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Stands in for one queue of RabbitMQ behind Dapr's component for it. The names, defaults and
 * effects of its settings follow that component's source. Where a setting leaves something to
 * chance, it takes the worst case.
 */
final class DaprOnRabbitMq {

  static final Map<String, String> DEFAULTS =
      Map.of(
          "publisherConfirm", "false",
          "deliveryMode", "0",
          "durable", "true",
          "deletedWhenUnused", "true",
          "autoAck", "false",
          "requeueInFailure", "false",
          "concurrencyMode", "parallel",
          "prefetchCount", "0");

  private final Map<String, String> settings = new HashMap<>(DEFAULTS);
  private final List<byte[]> queue = new ArrayList<>();

  DaprOnRabbitMq(Map<String, String> metadata) {
    settings.putAll(metadata);
  }

  /** Takes what the sidecar has acknowledged to a relay. */
  void takeFrom(Sidecar sidecar) {
    sidecar.published.forEach(message -> queue.add(message.envelope()));
    sidecar.published.clear();
  }

  /** Only a confirmed, persistent message in a durable queue is sure to be on disk. */
  void crash() {
    if (!is("publisherConfirm", "true") || !is("deliveryMode", "2") || !is("durable", "true")) {
      queue.clear();
    }
  }

  /**
   * Runs the receiver's sidecar until each message that it has fetched is stored or has failed.
   *
   * @param route tells whether the application has stored a message
   */
  void deliver(Predicate<byte[]> route) {
    while (!queue.isEmpty()) {
      List<byte[]> next = queue.subList(0, is("prefetchCount", "1") ? 1 : queue.size());
      List<byte[]> fetched = new ArrayList<>(next);
      next.clear();
      if (is("concurrencyMode", "parallel")) {
        Collections.reverse(fetched);
      }
      fetched.removeIf(route);
      if (!fetched.isEmpty() && is("autoAck", "false") && is("requeueInFailure", "true")) {
        queue.addAll(0, fetched);
        return;
      }
    }
  }

  void stopTheReceiversSidecar() {
    if (is("deletedWhenUnused", "true")) {
      queue.clear();
    }
  }

  private boolean is(String name, String value) {
    return value.equals(settings.get(name));
  }
}
