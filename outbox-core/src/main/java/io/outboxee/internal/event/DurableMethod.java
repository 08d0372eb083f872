package io.outboxee.internal.event;

import static java.util.Objects.requireNonNull;

import io.outboxee.Batch;
import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.Subscriptions;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** The mistake that {@link #lacksDurable} finds. */
  public static final String LACKS_DURABLE =
      "Only a consumer gets a Batch or a Delivery. Put @Durable on it.";

  private static final String OBSERVES = "jakarta.enterprise.event.Observes";

  /**
   * The durable methods of a plain object, called by reflection.
   *
   * @throws IllegalArgumentException if one has a parameter that only a container could supply, or
   *     lacks {@link Durable}
   */
  public static List<DurableMethod> of(Object bean) {
    Map<List<?>, Method> nearest = new LinkedHashMap<>();
    Types.lineage(bean.getClass()).stream()
        .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
        .filter(method -> !method.isSynthetic())
        .forEach(
            method ->
                nearest.putIfAbsent(
                    List.of(method.getName(), List.of(method.getParameterTypes())), method));
    for (Method method : nearest.values()) {
      if (lacksDurable(method)) {
        throw new IllegalArgumentException(
            describe(bean.getClass(), method) + ": " + LACKS_DURABLE);
      }
    }
    return nearest.values().stream()
        .filter(method -> method.isAnnotationPresent(Durable.class))
        .map(method -> of(bean, method))
        .toList();
  }

  /** Whether it is a plain observer that was clearly meant as a consumer. */
  public static boolean lacksDurable(Method method) {
    return !method.isAnnotationPresent(Durable.class)
        && Arrays.stream(method.getParameters()).anyMatch(it -> Types.has(it, OBSERVES))
        && !Collections.disjoint(
            List.of(method.getParameterTypes()), List.of(Batch.class, Delivery.class));
  }

  /** Names a method in a message. */
  public static String describe(Class<?> beanClass, Method method) {
    return Arrays.stream(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(", ", beanClass.getName() + "." + method.getName() + "(", ")"));
  }

  private static DurableMethod of(Object bean, Method method) {
    List<Parameter> events =
        Arrays.stream(method.getParameters()).filter(it -> it.getType() != Delivery.class).toList();
    if (events.size() != 1 || !Types.has(events.get(0), OBSERVES)) {
      throw new IllegalArgumentException(
          describe(bean.getClass(), method)
              + ": Without a container it can take only an @Observes event and a Delivery.");
    }
    method.setAccessible(true);
    Demarcation demarcation =
        Demarcation.of(
            List.of(method.getAnnotations()),
            List.of(bean.getClass().getAnnotations()),
            List.of(method.getDeclaringClass().getAnnotations()));
    return new DurableMethod(
        bean.getClass(),
        method,
        requireNonNull(method.getAnnotation(Durable.class)),
        events.get(0).getParameterizedType(),
        demarcation != Demarcation.NONE,
        (event, delivery) -> invoke(bean, method, event, delivery));
  }

  private static void invoke(Object bean, Method method, Object event, Delivery delivery)
      throws Exception {
    try {
      method.invoke(
          bean,
          Arrays.stream(method.getParameterTypes())
              .map(type -> type == Delivery.class ? delivery : event)
              .toArray());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Exception thrown ? thrown : e;
    }
  }

  /** The consumer's name, then its former ones. */
  List<String> names() {
    return Stream.concat(Stream.of(durable.value()), Stream.of(durable.formerly())).toList();
  }

  Target target() {
    Type type = observed;
    boolean batch = false;
    if (observed instanceof ParameterizedType generic && generic.getRawType() == Batch.class) {
      batch = true;
      type = generic.getActualTypeArguments()[0];
      if (List.of(method.getParameterTypes()).contains(Delivery.class)) {
        throw new IllegalArgumentException(
            "A batch has no single Delivery. Remove the parameter and call Batch.delivery(i).");
      }
    } else if (observed == Batch.class) {
      throw new IllegalArgumentException("Say what the batch holds, as in Batch<OrderPlaced>.");
    }
    return new Target(
        eventClass(type), List.of(durable.topics()), batch, transactional, beanClass, code);
  }

  String mistake(String text) {
    return this + ": " + text;
  }

  @Override
  public String toString() {
    return describe(beanClass, method);
  }

  private static Class<?> eventClass(Type type) {
    if (type instanceof Class<?> plain) {
      return plain;
    }
    if (type instanceof WildcardType wildcard) {
      return eventClass(wildcard.getUpperBounds()[0]);
    }
    if (type instanceof ParameterizedType generic
        && Arrays.stream(generic.getActualTypeArguments())
            .allMatch(argument -> argument.getTypeName().equals("?"))) {
      return eventClass(generic.getRawType());
    }
    throw new IllegalArgumentException(
        "It observes %s, but type arguments are not stored. Observe a type without any."
            .formatted(type.getTypeName()));
  }
}
