package io.outboxee.relay.internal.wiring;

import io.outboxee.relay.TargetType;
import io.outboxee.spi.Application;
import io.outboxee.spi.CleanThread;
import io.outboxee.support.reflect.Types;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Offers the relays to the core, with the application's own types of target. */
@ApplicationScoped
public class Wiring {

  @Produces
  @Singleton
  static Relays relays(
      @Any Instance<TargetType> types, Application application, CleanThread clean) {
    // No other module sees the classes of a WAR.
    long seeing =
        application.loaders().stream().filter(loader -> Types.sees(loader, Wiring.class)).count();
    return new Relays(types, seeing == 1, clean);
  }
}
