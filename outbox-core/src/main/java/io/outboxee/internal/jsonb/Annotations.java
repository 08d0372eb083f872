package io.outboxee.internal.jsonb;

import io.outboxee.support.reflect.Types;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The annotations that apply to one property.
 *
 * @param declarations its parameter, methods and field, in the order in which they count
 */
record Annotations(List<AnnotatedElement> declarations, Class<?> owner) {

  /** One on the property itself. */
  <A extends Annotation> Optional<A> own(Class<A> type) {
    return first(declarations.stream(), type);
  }

  /** One on the property, or else on its class, a supertype or the package. */
  <A extends Annotation> Optional<A> nearest(Class<A> type) {
    return own(type)
        .or(() -> first(Types.lineage(owner).stream(), type))
        .or(() -> first(Stream.of(owner.getPackage()), type));
  }

  private static <A extends Annotation> Optional<A> first(
      Stream<? extends AnnotatedElement> elements, Class<A> type) {
    return elements.flatMap(each -> Stream.ofNullable(each.getAnnotation(type))).findFirst();
  }
}
