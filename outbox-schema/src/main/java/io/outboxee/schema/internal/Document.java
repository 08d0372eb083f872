package io.outboxee.schema.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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
                          .locale(Locale.ROOT)
                          .build()));

  final JsonNode tree;
  private final Schema schema;

  private Document(JsonNode tree) {
    this.tree = tree;
    schema = VALIDATORS.getSchema(tree);
    schema.initializeValidators();
  }

  /** One that {@link #checked} has accepted before. */
  static Document stored(String json) {
    return new Document(Trees.read("The schema", json));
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
    checkReferences(tree, tree);
    String dialect =
        tree.has("$schema") ? dialect(tree.path("$schema")) : DIALECTS.get(0).getDialectId();
    String findings =
        findings(VALIDATORS.getSchema(SchemaLocation.of(dialect)), tree, Document::inFull);
    if (!findings.isEmpty()) {
      throw new IllegalArgumentException("The schema is no valid JSON Schema: " + findings);
    }
    try {
      return new Document(tree);
    } catch (SchemaException | StackOverflowError e) {
      throw new IllegalArgumentException("The schema cannot be used: " + e, e);
    }
  }

  /** What a reference within a schema points at, which may be missing. */
  static JsonNode target(JsonNode root, JsonNode reference) {
    return root.at(URLDecoder.decode(reference.asText().substring(1).replace("+", "%2B"), UTF_8));
  }

  /** Names the fields of a payload that do not match, and none of their values. Empty if all do. */
  String mismatches(String json) {
    try {
      return findings(schema, Trees.read("The payload", json), Document::withoutData);
    } catch (StackOverflowError e) {
      return "The check nests too deeply: the schema's references go round in a circle, or a pattern repeats a group over a long text. Write [ab]* for (a|b)*.";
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

  private static String inFull(com.networknt.schema.Error error) {
    return place(error.getInstanceLocation().toString()) + ": " + error.getMessage();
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

  private static void checkReferences(JsonNode root, JsonNode node) {
    JsonNode reference = node.path("$ref");
    if (reference.isTextual()) {
      checkReference(root, reference);
    }
    if (node.path("$schema").isTextual()) {
      dialect(node.path("$schema"));
    }
    for (JsonNode child : node) {
      if (child.path("$id").isTextual()) {
        throw new IllegalArgumentException("The schema has an $id below its root. Leave it out.");
      }
      checkReferences(root, child);
    }
    if (node.path("$dynamicRef").isTextual() || node.path("$recursiveRef").isTextual()) {
      throw new IllegalArgumentException("The schema has a dynamic reference. Use $ref.");
    }
  }

  private static void checkReference(JsonNode root, JsonNode first) {
    Set<String> seen = new HashSet<>();
    for (JsonNode next = first; next.isTextual(); next = target(root, next).path("$ref")) {
      String text = next.asText();
      if (!text.equals("#") && !text.startsWith("#/")) {
        throw new IllegalArgumentException(
            "The schema refers to %s. Nothing is fetched: copy that into $defs, and use #/$defs/name."
                .formatted(next));
      }
      if (target(root, next).isMissingNode() || !seen.add(text)) {
        throw new IllegalArgumentException(
            "The schema's reference " + next + " leads to no schema.");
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
