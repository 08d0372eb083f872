package io.outboxee.cdi.internal.telemetry;

import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.inject.Singleton;
import java.util.function.BooleanSupplier;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/**
 * The check of MicroProfile Health. It asks only whether this node has come far enough to publish:
 * a backlog or a later outage is the same on every node, so taking one out would mend nothing.
 */
final class ReadinessCheck {

  private ReadinessCheck() {}

  static void add(AfterBeanDiscovery discovery, BooleanSupplier isPrepared) {
    HealthCheck check = () -> response(isPrepared.getAsBoolean());
    discovery
        .addBean()
        .id(ReadinessCheck.class.getName())
        .types(HealthCheck.class, Object.class)
        .qualifiers(Readiness.Literal.INSTANCE, Any.Literal.INSTANCE)
        .scope(Singleton.class)
        .createWith(context -> check);
  }

  private static HealthCheckResponse response(boolean prepared) {
    var response = HealthCheckResponse.named("outbox").status(prepared);
    if (!prepared) {
      response.withData("reason", "It has not reached its database yet. The log says why.");
    }
    return response.build();
  }
}
