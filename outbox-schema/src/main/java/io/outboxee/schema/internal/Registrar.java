package io.outboxee.schema.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.PayloadCodec;
import io.outboxee.Schemas;
import io.outboxee.schema.internal.Registry.Current;
import io.outboxee.schema.internal.Registry.Subject;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Registers the schema of a class when this node first publishes it. Safe on any thread. */
final class Registrar {

  private static final Logger LOG = System.getLogger(Registrar.class.getName());

  private final Registry registry;
  private final Function<Class<?>, PayloadCodec> codecs;
  private final Map<Use, Optional<Current>> registered = new ConcurrentHashMap<>();
  private final Set<Class<?>> indescribable = ConcurrentHashMap.newKeySet();

  private record Use(Subject subject, Class<?> type) {}

  Registrar(Registry registry, Function<Class<?>, PayloadCodec> codecs) {
    this.registry = registry;
    this.codecs = codecs;
  }

  /**
   * The schema that applies to a class. Among generated versions that is its own, so that an older
   * deployment goes on publishing. Throws if the class has changed in a way that breaks readers.
   */
  @Nullable Current register(Subject subject, Class<?> type, String payload) {
    var use = new Use(subject, type);
    if (!indescribable.contains(type)
        && (registry.current(subject) == null || !registered.containsKey(use))) {
      registry.reload();
      Current known = registry.current(subject);
      registered.put(
          use,
          known == null || known.generated()
              ? generate(type, payload).map(schema -> Current.of(versionOf(use, schema)))
              : Optional.empty());
    }
    Current newest = registry.current(subject);
    return newest != null && newest.generated()
        ? registered.getOrDefault(use, Optional.empty()).orElse(newest)
        : newest;
  }

  private Optional<JsonNode> generate(Class<?> type, String payload) {
    JsonNode schema = new Generator(codecs.apply(type)).generate(type);
    String mismatches = Document.checked(schema.toString()).mismatches(payload);
    if (mismatches.isEmpty()) {
      return Optional.of(schema);
    }
    indescribable.add(type);
    LOG.log(
        Level.WARNING,
        "No schema is registered for %s, because its codec writes it in a way that the class does not show (%s). Add one with Schemas.add."
            .formatted(type.getName(), mismatches));
    return Optional.empty();
  }

  /** The class of an older deployment has its version already, and must not replace a newer one. */
  private Schemas.Version versionOf(Use use, JsonNode schema) {
    Subject subject = use.subject();
    JsonNode asStored = Trees.read("The schema", schema.toString());
    for (Schemas.Version version : registry.versions(subject.topic(), subject.type())) {
      if (Trees.read("The schema", version.json()).equals(asStored)) {
        return version;
      }
    }
    try {
      return registry.register(subject, schema.toPrettyString());
    } catch (Schemas.BreakingChange e) {
      throw new Schemas.BreakingChange(
          "%s has changed. %s To force it, remove the schema."
              .formatted(use.type().getName(), e.getMessage()));
    }
  }
}
