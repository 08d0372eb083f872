package io.outboxee.schema.internal;

import io.outboxee.Envelope;
import io.outboxee.internal.jsonb.JsonbCodec;
import io.outboxee.schema.internal.Validator.Policy;
import io.outboxee.spi.KnownType;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Settings;
import io.outboxee.test.StoredSchemas;
import io.outboxee.test.TestOutbox;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One node of an application with the registry. */
final class Shop implements Plugin, AutoCloseable {

  final TestOutbox outbox;
  final Registry schemas;
  private final Validator validator;
  private Supplier<List<KnownType>> classes;

  Shop(Map<String, String> settings, JsonbConfig config, Shop beside) {
    Jsonb jsonb = JsonbBuilder.create(config);
    outbox = StoredSchemas.start(TestOutbox.builder().jsonb(jsonb).validator(this::validate), this);
    schemas =
        new Registry(StoredSchemas.of((beside == null ? this : beside).outbox), new Names(classes));
    validator =
        new Validator(Policy.read(Settings.of(settings)), schemas, type -> new JsonbCodec(jsonb));
  }

  Shop(String missing, Shop beside) {
    this(Map.of("outbox.schema.missing", missing), new JsonbConfig().withNullValues(true), beside);
  }

  void publish(Object event) {
    outbox.inTransaction(() -> outbox.publish(event));
  }

  @Override
  public void useCatalog(Supplier<List<KnownType>> classes) {
    this.classes = classes;
  }

  @Override
  public List<Plugin.Consumer> configure(Settings settings) {
    return List.of();
  }

  @Override
  public void close() {
    outbox.close();
  }

  private void validate(Envelope envelope, String type, String json) {
    validator.validate(envelope, type, json);
  }
}
