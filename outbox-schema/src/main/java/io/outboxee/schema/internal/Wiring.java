package io.outboxee.schema.internal;

import static java.util.Objects.requireNonNull;

import io.outboxee.Envelope;
import io.outboxee.PublishValidator;
import io.outboxee.Schemas;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.SchemaStore;
import io.outboxee.spi.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the core its validator, and the application its {@link Schemas}. */
@ApplicationScoped
public class Wiring implements Plugin, PublishValidator {

  @Inject SchemaStore store;

  /** It exists only once the core has put its validators in place. */
  @Inject Provider<PayloadFormat> format;

  private volatile @Nullable Registry registry;
  private volatile @Nullable Validator validator;

  @Override
  public List<Plugin.Consumer> configure(Settings settings) {
    var created = new Registry(store, System::nanoTime);
    registry = created;
    validator = new Validator(Validator.Policy.read(settings), created, () -> format.get().jsonb());
    return List.of();
  }

  @Override
  public void validate(Envelope envelope, String type, String json) {
    requireNonNull(validator).validate(envelope, type, json);
  }

  @Produces
  @ApplicationScoped
  Schemas schemas() {
    return requireNonNull(registry);
  }
}
