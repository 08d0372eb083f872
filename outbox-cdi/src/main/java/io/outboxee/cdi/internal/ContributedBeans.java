package io.outboxee.cdi.internal;

import io.outboxee.ContextPropagator;
import io.outboxee.PayloadCodec;
import io.outboxee.PublishValidator;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.runtime.Beans;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a node the CDI beans of the application. */
record ContributedBeans(Contributions contributions, BeanManager manager) implements Beans {

  @Override
  public Optional<Jsonb> jsonb() {
    return contributions
        .one(Jsonb.class, manager)
        .or(() -> contributions.one(JsonbConfig.class, manager).map(JsonbBuilder::create));
  }

  @Override
  public Optional<PayloadCodec> codec() {
    return contributions.one(PayloadCodec.class, manager);
  }

  /** The request context comes first, so that the application's propagators can use it. */
  @Override
  public List<ContextPropagator> propagators() {
    return Stream.concat(
            Stream.of(new RequestContext(manager)),
            contributions.all(ContextPropagator.class, manager).stream())
        .toList();
  }

  @Override
  public List<PublishValidator> validators() {
    return contributions.all(PublishValidator.class, manager);
  }

  @Override
  public List<Plugin> plugins() {
    return contributions.all(Plugin.class, manager);
  }
}
