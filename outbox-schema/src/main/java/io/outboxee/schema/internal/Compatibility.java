package io.outboxee.schema.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.StreamSupport;

/**
 * Finds what a new schema allows that readers of the old one do not expect, added fields aside. A
 * change that it cannot prove harmless counts as breaking.
 */
final class Compatibility {

  private static final int MAX_BREAKS = 10;
  private static final Set<String> ANNOTATIONS =
      Set.of(
          "$schema",
          "$comment",
          "$defs",
          "definitions",
          "title",
          "description",
          "default",
          "examples",
          "deprecated",
          "readOnly",
          "writeOnly");

  /** Keywords that say something only about values of one type. */
  private static final Map<String, String> TYPE_OF_KEYWORD =
      Map.of(
          "properties",
          "object",
          "required",
          "object",
          "additionalProperties",
          "object",
          "items",
          "array");

  private final JsonNode oldRoot;
  private final JsonNode newRoot;

  /** A pair that is still being compared has no breaks yet, which ends a recursive schema. */
  private final Map<List<JsonNode>, List<Break>> known = new HashMap<>();

  private record Break(String path, String change) {}

  private Compatibility(JsonNode oldRoot, JsonNode newRoot) {
    this.oldRoot = oldRoot;
    this.newRoot = newRoot;
  }

  /**
   * The first few breaking changes, each with the path of its field. Both have resolved references.
   */
  static List<String> breaks(JsonNode old, JsonNode now) {
    return new Compatibility(old, now)
        .compare(old, now).stream()
            .map(each -> Document.place(each.path) + " " + each.change)
            .toList();
  }

  private List<Break> compare(JsonNode old, JsonNode now) {
    List<JsonNode> pair = List.of(old, now);
    List<Break> breaks = known.putIfAbsent(pair, List.of());
    if (breaks == null) {
      breaks = compareAnew(old, now).stream().distinct().limit(MAX_BREAKS).toList();
      known.put(pair, breaks);
    }
    return breaks;
  }

  private List<Break> compareAnew(JsonNode old, JsonNode now) {
    if (now.equals(BooleanNode.FALSE)) {
      return List.of();
    }
    if (old.equals(BooleanNode.FALSE)) {
      return broken("is now allowed");
    }
    if (keywords(now).equals(List.of("$ref"))) {
      return compare(old, References.target(newRoot, now.path("$ref")));
    }
    if (keywords(now).equals(List.of("anyOf")) || keywords(now).equals(List.of("oneOf"))) {
      return all(elements(now.path(keywords(now).get(0))), branch -> compare(old, branch));
    }
    return all(
        keywords(old).stream().filter(keyword -> applies(keyword, now)).toList(),
        keyword -> compare(keyword, old, now));
  }

  private List<Break> compare(String keyword, JsonNode old, JsonNode now) {
    JsonNode was = old.path(keyword);
    JsonNode is = now.path(keyword);
    return switch (keyword) {
      case "$ref" ->
          compare(
              References.target(oldRoot, was),
              is.isMissingNode() ? now : References.target(newRoot, is));
      case "type" ->
          unless(
              !is.isMissingNode()
                  && elements(is).stream().allMatch(type -> allows(was, type.asText())),
              "was of type %s and is now of %s".formatted(was, is.isMissingNode() ? "any" : is));
      case "enum", "const" ->
          unless(!values(now).isEmpty() && values(old).containsAll(values(now)), "has new values");
      case "required" ->
          all(
              elements(was),
              name ->
                  below(
                      name.asText(), unless(elements(is).contains(name), "is no longer required")));
      case "properties" ->
          all(names(was), name -> below(name, compareField(was.path(name), is.path(name))));
      case "additionalProperties" -> compareOtherFields(old, now);
      case "items" ->
          was.isArray() || is.isArray() || !old.path("prefixItems").equals(now.path("prefixItems"))
              ? unless(isSame(old, now), "has other items")
              : below("*", compare(was, is));
      case "anyOf", "oneOf" ->
          all(
              is.isMissingNode() ? byType(now) : elements(is),
              branch -> closest(elements(was), each -> compare(each, branch)));
      case "allOf" ->
          all(
              elements(was),
              part ->
                  closest(
                      is.isMissingNode() ? List.of(now) : elements(is),
                      each -> compare(part, each)));
      case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties" ->
          unless(
              is.isNumber() && is.decimalValue().compareTo(was.decimalValue()) >= 0,
              "has a lower " + keyword);
      case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties" ->
          unless(
              is.isNumber() && is.decimalValue().compareTo(was.decimalValue()) <= 0,
              "has a higher " + keyword);
      default -> unless(isSame(was, is), "has another " + keyword);
    };
  }

  private List<Break> compareField(JsonNode was, JsonNode is) {
    return is.isMissingNode() ? broken("is gone") : compare(was, is);
  }

  /** The values of a map. Where no other fields were allowed, a new one is just an added field. */
  private List<Break> compareOtherFields(JsonNode old, JsonNode now) {
    JsonNode was = old.path("additionalProperties");
    List<JsonNode> others = new ArrayList<>(List.of(now.path("additionalProperties")));
    for (String group : List.of("properties", "patternProperties")) {
      names(now.path(group)).stream()
          .filter(name -> !old.path(group).has(name))
          .forEach(name -> others.add(now.path(group).path(name)));
    }
    return was.isBoolean() ? List.of() : below("*", all(others, each -> compare(was, each)));
  }

  /** The breaks of the best candidate. A wrong field says more than a branch of another type. */
  private static List<Break> closest(
      List<JsonNode> candidates, Function<JsonNode, List<Break>> check) {
    return candidates.stream()
        .map(check)
        .min(
            Comparator.comparing(
                    (List<Break> breaks) -> breaks.stream().anyMatch(each -> each.path.isEmpty()))
                .thenComparing(List::size))
        .orElseThrow();
  }

  /** Whether two parts are equal, with all that they refer to. */
  private boolean isSame(JsonNode was, JsonNode is) {
    Deque<JsonNode> references = new ArrayDeque<>(was.findValues("$ref"));
    Set<JsonNode> seen = new HashSet<>();
    while (!references.isEmpty()) {
      JsonNode reference = references.remove();
      if (reference.isTextual() && seen.add(reference)) {
        JsonNode target = References.target(oldRoot, reference);
        if (!target.equals(References.target(newRoot, reference))) {
          return false;
        }
        references.addAll(target.findValues("$ref"));
      }
    }
    return was.equals(is);
  }

  private static boolean applies(String keyword, JsonNode now) {
    String type = TYPE_OF_KEYWORD.get(keyword);
    return type == null || !now.has("type") || allows(now.path("type"), type);
  }

  private static boolean allows(JsonNode types, String type) {
    return elements(types).stream()
        .map(JsonNode::asText)
        .anyMatch(each -> each.equals(type) || (each.equals("number") && type.equals("integer")));
  }

  /** A schema of several types as one schema for each. */
  private static List<JsonNode> byType(JsonNode schema) {
    return schema instanceof ObjectNode object && object.path("type").isArray()
        ? elements(object.path("type")).stream()
            .<JsonNode>map(type -> object.deepCopy().set("type", type))
            .toList()
        : List.of(schema);
  }

  private static List<JsonNode> values(JsonNode schema) {
    return schema.has("const") ? List.of(schema.path("const")) : elements(schema.path("enum"));
  }

  private static List<String> keywords(JsonNode schema) {
    return names(schema).stream()
        .filter(name -> !ANNOTATIONS.contains(name) && !name.startsWith("x-"))
        .toList();
  }

  private static List<String> names(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).toList();
  }

  /** Those of an array, or a text by itself. */
  private static List<JsonNode> elements(JsonNode node) {
    return node.isTextual()
        ? List.of(node)
        : StreamSupport.stream(node.spliterator(), false).toList();
  }

  private static <T> List<Break> all(List<T> items, Function<T, List<Break>> check) {
    return items.stream().flatMap(item -> check.apply(item).stream()).toList();
  }

  private static List<Break> below(String name, List<Break> breaks) {
    return breaks.stream().map(each -> new Break("/" + name + each.path, each.change)).toList();
  }

  private static List<Break> unless(boolean harmless, String change) {
    return harmless ? List.of() : broken(change);
  }

  private static List<Break> broken(String change) {
    return List.of(new Break("", change));
  }
}
