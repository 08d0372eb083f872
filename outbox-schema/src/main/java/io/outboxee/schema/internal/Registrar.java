package io.outboxee.schema.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.Schemas;
import io.outboxee.schema.internal.Registry.Current;
import io.outboxee.schema.internal.Registry.Subject;
import jakarta.json.bind.Jsonb;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Registers the schema of a class when this node first publishes it. Safe on any thread. */
final class Registrar {

  private static final Logger LOG = System.getLogger(Registrar.class.getName());

  private final Registry registry;
  private final Supplier<Jsonb> jsonb;
  private final Set<Use> registered = ConcurrentHashMap.newKeySet();
  private final Set<Class<?>> indescribable = ConcurrentHashMap.newKeySet();

  private record Use(Subject subject, Class<?> type) {}

  Registrar(Registry registry, Supplier<Jsonb> jsonb) {
    this.registry = registry;
    this.jsonb = jsonb;
  }

  /** Throws if the class has changed in a way that would break readers. */
  void register(Subject subject, Class<?> type, String payload) {
    var use = new Use(subject, type);
    if (indescribable.contains(type)
        || (registry.current(subject) != null && registered.contains(use))) {
      return;
    }
    registry.reload();
    Current current = registry.current(subject);
    if (current == null || Generator.made(current.document().tree)) {
      generate(type, payload).ifPresent(schema -> addIfNew(use, schema));
    }
    registered.add(use);
  }

  private Optional<JsonNode> generate(Class<?> type, String payload) {
    JsonNode schema = new Generator(jsonb.get()).generate(type);
    String mismatches = Document.checked(schema.toString()).mismatches(payload);
    if (mismatches.isEmpty()) {
      return Optional.of(schema);
    }
    indescribable.add(type);
    LOG.log(
        Level.WARNING,
        "No schema is registered for %s, because JSON-B writes it in a way that the class does not show (%s). Add one with Schemas.add."
            .formatted(type.getName(), mismatches));
    return Optional.empty();
  }

  /** The class of an older deployment has its version already, and must not replace a newer one. */
  private void addIfNew(Use use, JsonNode schema) {
    Subject subject = use.subject();
    JsonNode asStored = Trees.read("The schema", schema.toString());
    if (registry.versions(subject.topic(), subject.type()).stream()
        .anyMatch(version -> Trees.read("The schema", version.json()).equals(asStored))) {
      return;
    }
    try {
      registry.add(subject.topic(), subject.type(), schema.toPrettyString(), false);
    } catch (Schemas.BreakingChange e) {
      throw new Schemas.BreakingChange(
          "%s has changed. %s To force it, remove the schema."
              .formatted(use.type().getName(), e.getMessage()));
    }
  }
}
