package io.outboxee.it.telemetry.app;

import io.outboxee.ContextPropagator;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Map;

/** An application's own propagator, with the default rule for batches. */
@ApplicationScoped
public class Tenants implements ContextPropagator {

  @Override
  public Map<String, String> capture() {
    return Map.of("tenant", "secret-tenant");
  }

  @Override
  public AutoCloseable restore(Map<String, String> headers) {
    return () -> {};
  }
}
