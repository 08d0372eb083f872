package io.outboxee.schema.internal;

import io.outboxee.schema.internal.Registry.Subject;
import io.outboxee.spi.KnownType;
import io.outboxee.support.text.Spelling;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Holds the topic and the type of a schema against the application's event classes, since a schema
 * under a mistyped name would check nothing. A name that no class has is not wrong in itself: an
 * envelope may name any topic, and a class may come with a later version. Safe on any thread.
 */
final class Names {

  private static final Logger LOG = System.getLogger(Names.class.getName());

  private final Supplier<List<KnownType>> classes;
  private final Set<Subject> reported = ConcurrentHashMap.newKeySet();

  Names(Supplier<List<KnownType>> classes) {
    this.classes = classes;
  }

  /** Refuses a new schema whose names look like a slip, and warns of others that no class has. */
  void checkNew(Subject subject) {
    List<KnownType> known = classes.get();
    Optional<String> slip = slip(subject, known);
    if (slip.isPresent()) {
      throw new IllegalArgumentException(slip.get() + " If the names are right, force the schema.");
    }
    if (!isKnown(subject, known)) {
      LOG.log(
          Level.WARNING,
          "No event class that this node knows is %s. The schema applies only to events with exactly those names."
              .formatted(subject));
    }
  }

  /** Warns once of each stored schema whose names look like a slip. */
  void checkStored(Collection<Subject> subjects) {
    List<KnownType> known = classes.get();
    for (Subject subject : subjects) {
      slip(subject, known)
          .filter(unused -> reported.add(subject))
          .ifPresent(
              slip ->
                  LOG.log(Level.WARNING, slip + " Then add its schema again under those names."));
    }
  }

  private static Optional<String> slip(Subject typed, List<KnownType> known) {
    if (isKnown(typed, known)) {
      return Optional.empty();
    }
    boolean typeExists = known.stream().anyMatch(each -> subject(each).type().equals(typed.type()));
    boolean topicExists = known.stream().anyMatch(each -> each.topic().equals(typed.topic()));
    return known.stream()
        .filter(
            each ->
                typeExists
                    ? subject(each).type().equals(typed.type())
                        && !topicExists
                        && isSlip(typed.topic(), each.topic())
                    : isOtherNameOf(typed, each))
        .map(each -> "No event class is %s. Is it %s?".formatted(typed, subject(each)))
        .findFirst();
  }

  /** A slip of its type, a name that its events are not stored under, or the two names swapped. */
  private static boolean isOtherNameOf(Subject typed, KnownType known) {
    String className = known.kind().className();
    return isSlip(typed.type(), known.kind().name())
        || known.kind().aliases().contains(typed.type())
        || className.equals(typed.type())
        || className.replaceFirst(".*[.$]", "").equals(typed.type())
        || (typed.type().equals(known.topic()) && typed.topic().equals(known.kind().name()));
  }

  /** Names that differ only in their digits are versions of each other. */
  private static boolean isSlip(String typed, String meant) {
    return Spelling.areAlike(typed, meant)
        && !typed.replaceAll("\\d", "").equals(meant.replaceAll("\\d", ""));
  }

  private static boolean isKnown(Subject subject, List<KnownType> known) {
    return known.stream().map(Names::subject).anyMatch(subject::equals);
  }

  private static Subject subject(KnownType known) {
    return new Subject(known.topic(), known.kind().name());
  }
}
