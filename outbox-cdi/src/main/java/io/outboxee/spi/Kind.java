package io.outboxee.spi;

import java.util.List;

/**
 * What a stored event says about its class. No name in it has white space.
 *
 * @param name the stored name of the type
 * @param className the class that the publisher used
 * @param aliases the other names that it answers to: its former ones, then those of its supertypes
 * @param fingerprint equal between two versions of a class if their fields are the same
 */
public record Kind(String name, String className, List<String> aliases, int fingerprint) {

  /** Whether an event of this kind is of the named type. */
  public boolean is(String type) {
    return name.equals(type) || aliases.contains(type);
  }
}
