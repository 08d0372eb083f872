package io.outboxee.schema.internal;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A JSON Schema that refers to nothing outside itself, ready to check payloads on any thread. */
final class Document {

  private static final int MAX_CHARACTERS = 256 << 10;
  private static final int MAX_FINDINGS = 5;
  private static final List<SpecificationVersion> DIALECTS =
      List.of(
          SpecificationVersion.DRAFT_2020_12,
          SpecificationVersion.DRAFT_2019_09,
          SpecificationVersion.DRAFT_7);

  /** It fetches nothing, and has the dialects' own schemas in its jar. */
  private static final SchemaRegistry VALIDATORS =
      SchemaRegistry.withDefaultDialect(
          DIALECTS.get(0),
          registry ->
              registry
                  .schemaLoader(loader -> loader.fetchRemoteResources(false))
                  .schemaRegistryConfig(
                      SchemaRegistryConfig.builder()
                          .formatAssertionsEnabled(true)
                          .regularExpressionFactory(new Patterns())
                          .locale(Locale.ROOT)
                          .build()));

  /** As it was written. */
  final JsonNode tree;

  /** With its {@link References} resolved. */
  final JsonNode resolved;

  private final Schema schema;

  private Document(JsonNode tree, References references) {
    this.tree = tree;
    resolved = references.tree();
    schema = VALIDATORS.getSchema(resolved);
    schema.initializeValidators();
  }

  /** One that {@link #checked} has accepted before. */
  static Document stored(String json) {
    JsonNode tree = Trees.read("The schema", json);
    return new Document(tree, new References(tree));
  }

  /** Refuses a text that is no such schema, and says why. */
  static Document checked(String json) {
    if (json.length() > MAX_CHARACTERS) {
      throw new IllegalArgumentException(
          "The schema has %s characters. The limit is %s."
              .formatted(json.length(), MAX_CHARACTERS));
    }
    JsonNode tree = Trees.read("The schema", json);
    if (!tree.isObject() && !tree.isBoolean()) {
      throw new IllegalArgumentException("The schema must be a JSON object.");
    }
    var references = new References(tree);
    checkDialects(tree.deepCopy(), references.dialectRoots());
    try {
      return new Document(tree, references);
    } catch (SchemaException | StackOverflowError e) {
      throw new IllegalArgumentException("The schema cannot be used: " + e, e);
    }
  }

  /** Names the fields of a payload that do not match, and none of their values. Empty if all do. */
  String mismatches(String json) {
    try {
      return findings(schema, Trees.read("The payload", json), Document::withoutData);
    } catch (StackOverflowError e) {
      return "The check nests too deeply: the schema's references go round in a circle, or a pattern repeats a group over a long text and also looks ahead or refers back. Write [ab]* for (a|b)*.";
    }
  }

  /** The deepest come first, since each branch of an anyOf that was not meant also complains. */
  private static String findings(
      Schema schema, JsonNode value, Function<com.networknt.schema.Error, String> wording) {
    var errors = schema.validate(value);
    return errors.isEmpty()
        ? ""
        : errors.stream()
            .sorted(Comparator.comparingInt(error -> -error.getInstanceLocation().getNameCount()))
            .map(wording)
            .distinct()
            .limit(MAX_FINDINGS)
            .collect(Collectors.joining("; "));
  }

  /** A name that the schema does not know may be the key of a map, and so a part of the data. */
  private static String withoutData(com.networknt.schema.Error error) {
    List<Object> named = steps(error.getEvaluationPath());
    String pointer =
        steps(error.getInstanceLocation()).stream()
            .map(step -> step instanceof Integer || named.contains(step) ? "/" + step : "/*")
            .collect(Collectors.joining());
    return place(pointer)
        + ": "
        + (error.getKeyword().equals("propertyNames")
            ? "has a name that is not allowed"
            : error.getMessage());
  }

  private static List<Object> steps(NodePath path) {
    return IntStream.range(0, path.getNameCount()).mapToObj(path::getElement).toList();
  }

  /** A JSON pointer for people, to whom the empty one says nothing. */
  static String place(String pointer) {
    return pointer.isEmpty() ? "/" : pointer;
  }

  /** Checks each part against its own dialect, and then empties it for the check of the rest. */
  private static void checkDialects(JsonNode copy, List<JsonPointer> roots) {
    for (int i = roots.size() - 1; i >= 0; i--) {
      String place = roots.get(i).toString();
      if (copy.at(place) instanceof ObjectNode part) {
        String dialect =
            part.has("$schema") ? dialect(part.path("$schema")) : DIALECTS.get(0).getDialectId();
        String findings =
            findings(
                VALIDATORS.getSchema(SchemaLocation.of(dialect)),
                part,
                error -> place(place + error.getInstanceLocation()) + ": " + error.getMessage());
        if (!findings.isEmpty()) {
          throw new IllegalArgumentException("The schema is no valid JSON Schema: " + findings);
        }
        part.removeAll();
      }
    }
  }

  private static String dialect(JsonNode named) {
    List<String> ids = DIALECTS.stream().map(SpecificationVersion::getDialectId).toList();
    return ids.stream()
        .filter(id -> id.replace("#", "").equals(named.asText().replace("#", "")))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The $schema is %s. Use one of %s.".formatted(named, ids)));
  }
}
