package io.outboxee.schema.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.Schemas;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.support.Limits;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored schemas, with the newest of each in memory. Safe on any thread. */
final class Registry implements Schemas {

  private final SchemaStore store;
  private final Names names;
  private volatile @Nullable Map<Subject, Current> current;

  /** What a schema describes. */
  record Subject(String topic, String type) {
    @Override
    public String toString() {
      return type + " on the topic " + topic;
    }
  }

  /** The version that applies. */
  record Current(Version version, Document document, boolean generated) {
    static Current of(Version version) {
      Document document = Document.stored(version.json());
      return new Current(version, document, Generator.made(document.tree));
    }
  }

  Registry(SchemaStore store, Names names) {
    this.names = names;
    this.store = store;
  }

  @Override
  public List<Version> list() {
    return store.newest().stream()
        .sorted(Comparator.comparing(Version::topic).thenComparing(Version::type))
        .toList();
  }

  @Override
  public List<Version> versions(String topic, String type) {
    return store.versions(topic, type);
  }

  @Override
  public Version add(String topic, String type, String json, boolean force) {
    var subject = new Subject(Limits.name("The topic", topic), Limits.name("The type", type));
    Document document = Document.checked(text(json));
    if (!force && store.versions(topic, type).isEmpty()) {
      names.checkNew(subject);
    }
    return add(subject, text(json), document, force);
  }

  /** Adds one for an event that is being published, whose names are therefore right. */
  Version register(Subject subject, String json) {
    return add(subject, json, Document.checked(json), false);
  }

  private static String text(String json) {
    return json.replaceFirst("^\uFEFF", "").strip();
  }

  private Version add(Subject subject, String text, Document document, boolean force) {
    String topic = subject.topic();
    String type = subject.type();
    // Each round either finds the schema stored, or stores it unless another node was quicker.
    while (true) {
      List<Version> versions = store.versions(topic, type);
      if (!versions.isEmpty()) {
        Version newest = versions.get(versions.size() - 1);
        JsonNode old = Trees.read("The schema", newest.json());
        if (old.equals(document.tree)) {
          reload();
          return newest;
        }
        List<String> breaks =
            force ? List.of() : Compatibility.breaks(new References(old).tree(), document.resolved);
        if (!breaks.isEmpty()) {
          throw new BreakingChange(
              "The schema would break readers of version %s of %s: %s. Use a new type or topic, or force it."
                  .formatted(newest.number(), subject, String.join("; ", breaks)));
        }
      }
      store.add(topic, type, versions.stream().mapToInt(Version::number).max().orElse(0) + 1, text);
    }
  }

  @Override
  public boolean remove(String topic, String type) {
    boolean removed = store.remove(topic, type);
    reload();
    return removed;
  }

  /** The schema of some events, as of the last reload. Only the first call may have to wait. */
  @Nullable Current current(Subject subject) {
    if (current == null) {
      reload();
    }
    return requireNonNull(current).get(subject);
  }

  /** Reads what other nodes have changed. */
  synchronized void reload() {
    Map<Subject, Current> before = requireNonNullElse(current, Map.of());
    Map<Subject, Current> now = new HashMap<>();
    for (Version version : store.newest()) {
      var subject = new Subject(version.topic(), version.type());
      Current known = before.get(subject);
      now.put(
          subject, known != null && known.version().equals(version) ? known : Current.of(version));
    }
    current = now;
    names.checkStored(
        now.entrySet().stream()
            .filter(each -> !each.getValue().generated())
            .map(Map.Entry::getKey)
            .toList());
  }
}
