package io.outboxee.it.arquillian.web;

import io.outboxee.ContextPropagator;
import io.outboxee.Envelope;
import io.outboxee.PublishValidator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Map;

/** Carries the tenant to consumers, and keeps one topic closed. */
@ApplicationScoped
public class Policies implements ContextPropagator, PublishValidator {

  @Inject Tenant tenant;

  private static final ThreadLocal<String> PUBLISHER = new ThreadLocal<>();

  /** Publishes for a tenant until it is closed. */
  public static AutoCloseable as(String tenant) {
    PUBLISHER.set(tenant);
    return PUBLISHER::remove;
  }

  @Override
  public Map<String, String> capture() {
    return PUBLISHER.get() == null ? Map.of() : Map.of("tenant", PUBLISHER.get());
  }

  @Override
  public AutoCloseable restore(Map<String, String> headers) {
    if (headers.containsKey("tenant")) {
      tenant.become(headers.get("tenant"));
    }
    return () -> {};
  }

  @Override
  public void validate(Envelope envelope, String type, String json) {
    if ("closed".equals(envelope.topic())) {
      throw new UnsupportedOperationException(type + " " + json);
    }
  }
}
