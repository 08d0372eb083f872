package io.outboxee.spi;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a stored event says about its class. No name in it has white space.
 *
 * @param name the stored name of the type
 * @param className the class that the publisher used
 * @param aliases the other names that it answers to: its former ones, then those of its supertypes.
 *     Unless JSON-B wrote the event, the last is {@code @} and the name of the codec that did,
 *     which no type can be called
 * @param fingerprint equal between two versions of a class if their fields are the same
 */
public record Kind(String name, String className, List<String> aliases, int fingerprint) {

  private static final String CODEC = "@";

  /** Whether an event of this kind is of the named type. */
  public boolean is(String type) {
    return name.equals(type) || aliases.contains(type);
  }

  /** This kind as another codec than JSON-B writes it. */
  public Kind writtenBy(String codec, int fingerprint) {
    List<String> marked = Stream.concat(aliases.stream(), Stream.of(CODEC + codec)).toList();
    return new Kind(name, className, marked, fingerprint);
  }

  /** The name of the codec that wrote the event, or nothing for JSON-B. */
  public String codec() {
    String last = aliases.isEmpty() ? "" : aliases.get(aliases.size() - 1);
    return last.startsWith(CODEC) ? last.substring(CODEC.length()) : "";
  }
}
