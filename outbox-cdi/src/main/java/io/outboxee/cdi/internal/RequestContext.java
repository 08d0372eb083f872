package io.outboxee.cdi.internal;

import io.outboxee.ContextPropagator;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Gives each call a request context of its own, outside the application's propagators. */
final class RequestContext implements ContextPropagator {

  private final BeanManager manager;
  private final Bean<?> controllers;

  /**
   * A controller serves one call at a time, and making one costs more than the rest of a delivery.
   */
  private final Queue<RequestContextController> idle = new ConcurrentLinkedQueue<>();

  RequestContext(BeanManager manager) {
    this.manager = manager;
    this.controllers = manager.resolve(manager.getBeans(RequestContextController.class));
  }

  @Override
  public Map<String, String> capture() {
    return Map.of();
  }

  @Override
  public AutoCloseable restore(Map<String, String> headers) {
    RequestContextController controller =
        Objects.requireNonNullElseGet(
            idle.poll(),
            () -> Contributions.reference(controllers, RequestContextController.class, manager));
    controller.activate();
    return () -> {
      controller.deactivate();
      idle.add(controller);
    };
  }

  @Override
  public boolean mayShareBatch(Map<String, String> first, Map<String, String> other) {
    return true;
  }
}
