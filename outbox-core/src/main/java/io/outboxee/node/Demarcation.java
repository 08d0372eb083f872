package io.outboxee.node;

import java.lang.annotation.Annotation;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a method's annotations say about its transaction. They are read by name, because a server
 * without EJB has no such classes.
 */
public enum Demarcation {
  /** It needs none, or manages its own. */
  NONE,
  /** It runs in its caller's transaction, which holds the receipt. */
  JOINS,
  /** It would leave the transaction that holds the receipt. */
  REQUIRES_NEW;

  private static final Set<String> SESSION_BEANS =
      Set.of("jakarta.ejb.Stateless", "jakarta.ejb.Singleton", "jakarta.ejb.Stateful");

  /**
   * Reads {@code @Transactional}, also behind a stereotype, or the attribute of an EJB.
   *
   * @param onDeclarer the annotations of the class that declares the method
   */
  public static Demarcation of(
      Collection<Annotation> onMethod,
      Collection<Annotation> onBean,
      Collection<Annotation> onDeclarer) {
    return onBean.stream().anyMatch(it -> SESSION_BEANS.contains(it.annotationType().getName()))
        ? ofSessionBean(onMethod, onBean, onDeclarer)
        : named(value("jakarta.transaction.Transactional", onMethod, onBean).orElse("SUPPORTS"));
  }

  /** The same, for a class that is known to be a session bean. */
  public static Demarcation ofSessionBean(
      Collection<Annotation> onMethod,
      Collection<Annotation> onBean,
      Collection<Annotation> onDeclarer) {
    return value("jakarta.ejb.TransactionManagement", List.of(), onBean).equals(Optional.of("BEAN"))
        ? NONE
        : named(value("jakarta.ejb.TransactionAttribute", onMethod, onDeclarer).orElse("REQUIRED"));
  }

  private static Demarcation named(String attribute) {
    return switch (attribute) {
      case "REQUIRED", "MANDATORY" -> JOINS;
      case "REQUIRES_NEW" -> REQUIRES_NEW;
      default -> NONE;
    };
  }

  private static Optional<String> value(
      String name, Collection<Annotation> onMethod, Collection<Annotation> onClass) {
    return find(name, onMethod).or(() -> find(name, onClass)).map(Demarcation::valueOf);
  }

  /** Breadth first, so that an annotation wins over one that a stereotype brings. */
  private static Optional<Annotation> find(String name, Collection<Annotation> annotations) {
    Deque<Annotation> open = new ArrayDeque<>(annotations);
    Set<Class<?>> seen = new HashSet<>();
    while (!open.isEmpty()) {
      Annotation next = open.remove();
      if (next.annotationType().getName().equals(name)) {
        return Optional.of(next);
      }
      if (seen.add(next.annotationType())) {
        open.addAll(List.of(next.annotationType().getAnnotations()));
      }
    }
    return Optional.empty();
  }

  private static String valueOf(Annotation annotation) {
    try {
      return annotation.annotationType().getMethod("value").invoke(annotation).toString();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(annotation + " has no value", e);
    }
  }
}
