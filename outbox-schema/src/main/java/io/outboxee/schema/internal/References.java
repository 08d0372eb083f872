package io.outboxee.schema.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Resolves a schema's references within the schema itself. In its copy of the tree every {@code
 * $ref} is a pointer from the root, and no part has an {@code $id} or an anchor. So the validator
 * has nothing to look for elsewhere, and versions are compared whatever they call their parts.
 */
final class References {

  /** Gives a schema without an absolute {@code $id} something to resolve names against. */
  private static final URI NO_ID = URI.create("outbox://schema/");

  private static final List<String> ANCHORS = List.of("$anchor", "$dynamicAnchor");

  /** Keywords whose values are data, however much they look like schemas. */
  private static final Set<String> DATA = Set.of("const", "enum", "default", "examples");

  /** Keywords whose values have schemas under any names, even those of keywords. */
  private static final Set<String> BY_NAME =
      Set.of(
          "$defs",
          "definitions",
          "properties",
          "patternProperties",
          "dependentSchemas",
          "dependencies");

  private final JsonNode root;
  private final List<Part> parts = new ArrayList<>();
  private final Set<JsonNode> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, JsonPointer> named = new HashMap<>();
  private final Set<String> ambiguous = new HashSet<>();

  /** A schema in the tree, with the URI that its references are relative to. */
  private record Part(ObjectNode node, JsonPointer place, URI base) {}

  /** Throws an {@link IllegalArgumentException} if a reference leads to no part of the schema. */
  References(JsonNode schema) {
    root = schema.deepCopy();
    name(NO_ID.toString(), JsonPointer.empty());
    visit(root, JsonPointer.empty(), NO_ID);
    // A reference can add parts, by leading to what did not look like a schema.
    for (int i = 0; i < parts.size(); i++) {
      resolve(parts.get(i));
    }
    Set<String> endingWell = new HashSet<>();
    for (Part part : parts) {
      refuseCircle(part.node(), endingWell);
      part.node().remove(ANCHORS).remove("$id");
    }
  }

  /** The copy. */
  JsonNode tree() {
    return root;
  }

  /** The places of the root and of the parts that name a dialect, each before those within it. */
  List<JsonPointer> dialectRoots() {
    return parts.stream()
        .filter(part -> part.place().matches() || part.node().path("$schema").isTextual())
        .map(Part::place)
        .toList();
  }

  /** What a reference in such a copy points at. It is missing if the reference was only data. */
  static JsonNode target(JsonNode root, JsonNode reference) {
    String text = reference.asText();
    return text.equals("#") || text.startsWith("#/")
        ? root.at(decode(text.substring(1)))
        : Trees.MAPPER.missingNode();
  }

  private void visit(JsonNode node, JsonPointer place, URI outer) {
    if (node.isArray()) {
      for (int i = 0; i < node.size(); i++) {
        visit(node.get(i), place.appendIndex(i), outer);
      }
    } else if (node instanceof ObjectNode schema && visited.add(schema)) {
      URI base = nameAll(schema, place, outer);
      parts.add(new Part(schema, place, base));
      for (var member : schema.properties()) {
        JsonPointer below = place.appendProperty(member.getKey());
        if (BY_NAME.contains(member.getKey())) {
          member
              .getValue()
              .forEachEntry((name, each) -> visit(each, below.appendProperty(name), base));
        } else if (!DATA.contains(member.getKey())) {
          visit(member.getValue(), below, base);
        }
      }
    }
  }

  /** Notes a schema's names, and returns its base. In draft 7 an anchor is written as an id. */
  private URI nameAll(ObjectNode schema, JsonPointer place, URI outer) {
    Address id = Address.of(text(schema, "$id"), outer);
    if (!id.resource().equals(outer)) {
      name(id.resource().toString(), place);
    }
    name(id.resource() + "#" + id.fragment(), place);
    ANCHORS.forEach(keyword -> name(id.resource() + "#" + text(schema, keyword), place));
    return id.resource();
  }

  /** A bundler may have copied one part to several places. */
  private void name(String name, JsonPointer place) {
    if (!name.endsWith("#")) {
      JsonPointer first = named.putIfAbsent(name, place);
      if (first != null && !root.at(first).equals(root.at(place))) {
        ambiguous.add(name);
      }
    }
  }

  private void resolve(Part part) {
    ObjectNode schema = part.node();
    if (schema.path("$dynamicRef").isTextual() || schema.path("$recursiveRef").isTextual()) {
      throw new IllegalArgumentException("The schema has a dynamic reference. Use $ref.");
    }
    JsonNode reference = schema.path("$ref");
    if (reference.isTextual()) {
      Address address = Address.of(reference.asText(), part.base());
      JsonPointer place = find(address, reference);
      visit(root.at(place), place, address.resource());
      schema.put("$ref", "#" + encode(place));
    }
  }

  private JsonPointer find(Address address, JsonNode reference) {
    String name = address.resource().toString();
    JsonPointer resource = named.get(name);
    if (resource == null) {
      throw new IllegalArgumentException(
          "The schema refers to %s. Nothing is fetched: copy that into $defs, with its $id."
              .formatted(reference));
    }
    String anchor = name + "#" + address.fragment();
    boolean isPointer = address.fragment().isEmpty() || address.fragment().startsWith("/");
    if (ambiguous.contains(isPointer ? name : anchor)) {
      throw new IllegalArgumentException(
          "The schema's reference %s names two different parts. Rename one.".formatted(reference));
    }
    JsonPointer place =
        isPointer ? follow(resource, address.fragment(), reference) : named.get(anchor);
    if (place == null || root.at(place).isMissingNode()) {
      throw leadsNowhere(reference);
    }
    return place;
  }

  /** Some bundlers leave each {@code $id} in place, and yet write pointers from the root. */
  private JsonPointer follow(JsonPointer resource, String fragment, JsonNode reference) {
    JsonPointer pointer = JsonPointer.compile(fragment);
    JsonPointer within = resource.append(pointer);
    return root.at(within).isMissingNode() && reference.asText().startsWith("#") ? pointer : within;
  }

  private void refuseCircle(JsonNode schema, Set<String> endingWell) {
    Set<String> seen = new HashSet<>();
    for (JsonNode next = schema.path("$ref");
        next.isTextual() && !endingWell.contains(next.asText());
        next = target(root, next).path("$ref")) {
      if (!seen.add(next.asText())) {
        throw leadsNowhere(next);
      }
    }
    endingWell.addAll(seen);
  }

  private static IllegalArgumentException leadsNowhere(JsonNode reference) {
    return new IllegalArgumentException(
        "The schema's reference " + reference + " leads to no schema.");
  }

  private static String text(JsonNode schema, String keyword) {
    return schema.path(keyword).isTextual() ? schema.path(keyword).asText() : "";
  }

  private static String encode(JsonPointer pointer) {
    return URLEncoder.encode(pointer.toString(), UTF_8)
        .replace("+", "%20")
        .replace("%2F", "/")
        .replace("%7E", "~");
  }

  private static String decode(String fragment) {
    return URLDecoder.decode(fragment.replace("+", "%2B"), UTF_8);
  }

  /** An {@code $id} or a {@code $ref}, made absolute. */
  private record Address(URI resource, String fragment) {

    static Address of(String text, URI base) {
      String[] halves = text.split("#", 2);
      try {
        return new Address(
            halves[0].isEmpty() ? base : base.resolve(new URI(halves[0])).normalize(),
            halves.length == 1 ? "" : decode(halves[1]));
      } catch (URISyntaxException | IllegalArgumentException e) {
        throw new IllegalArgumentException("The schema has '" + text + "', which is no URI.", e);
      }
    }
  }
}
