package io.outboxee.spi.runtime;

import io.outboxee.Batch;
import io.outboxee.Durable;
import io.outboxee.Subscriptions;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A method with {@link Durable}, and the way to call it.
 *
 * @param observed the type of its event parameter
 * @param code calls it with an event or a {@link Batch}
 */
public record DurableMethod(
    Class<?> beanClass,
    Method method,
    Durable durable,
    Type observed,
    boolean transactional,
    Subscriptions.Handler<Object> code) {

  /** Names a method in a message. */
  public static String describe(Class<?> beanClass, Method method) {
    return Arrays.stream(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(", ", beanClass.getName() + "." + method.getName() + "(", ")"));
  }

  /** The consumer's name, then its former ones. */
  public List<String> names() {
    return Stream.concat(Stream.of(durable.value()), Stream.of(durable.formerly())).toList();
  }

  /** A message about a mistake in this method. */
  public String mistake(String text) {
    return this + ": " + text;
  }

  @Override
  public String toString() {
    return describe(beanClass, method);
  }
}
