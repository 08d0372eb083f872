package io.outboxee.node;

import static java.util.Objects.requireNonNull;

import io.outboxee.Batch;
import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.spi.runtime.DurableMethod;
import io.outboxee.support.reflect.Types;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds {@link Durable} methods by reflection, where no container reports them. */
public final class DurableMethods {

  /** The mistake that {@link #lacksDurable} finds. */
  public static final String LACKS_DURABLE =
      "Only a consumer gets a Batch or a Delivery. Put @Durable on it.";

  private static final String OBSERVES = "jakarta.enterprise.event.Observes";

  private DurableMethods() {}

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
            DurableMethod.describe(bean.getClass(), method) + ": " + LACKS_DURABLE);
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

  private static DurableMethod of(Object bean, Method method) {
    List<Parameter> events =
        Arrays.stream(method.getParameters()).filter(it -> it.getType() != Delivery.class).toList();
    if (events.size() != 1 || !Types.has(events.get(0), OBSERVES)) {
      throw new IllegalArgumentException(
          DurableMethod.describe(bean.getClass(), method)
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
}
