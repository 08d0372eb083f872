package io.outboxee.internal.payload;

import io.outboxee.PayloadCodec;
import io.outboxee.internal.payload.CheckedCodec.Wording;
import io.outboxee.support.reflect.JsonAnnotation;
import io.outboxee.support.reflect.Property;
import io.outboxee.support.reflect.Types;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the annotations of other JSON libraries that a codec would pass over, and with them perhaps
 * the order to hide a secret. One that asks for what the codec does anyway is let through.
 */
final class ForeignAnnotations {

  private static final String EXPOSE = "com.google.gson.annotations.Expose";

  private final PayloadCodec codec;
  private final Fields fields;
  private final Wording wording;
  private final Map<Class<?>, Optional<String>> findings = new ConcurrentHashMap<>();
  private final Map<Class<?>, List<Method>> helpers = new ConcurrentHashMap<>();
  private final Map<Class<?>, Boolean> withHelpers = new ConcurrentHashMap<>();

  ForeignAnnotations(PayloadCodec codec, Fields fields, Wording wording) {
    this.codec = codec;
    this.fields = fields;
    this.wording = wording;
  }

  /** The refusal for the first one in the class, or in the declared types of its fields. */
  Optional<String> inDeclarationOf(Class<?> type) {
    return fields.shapeOf(type).classes().flatMap(each -> in(each).stream()).findFirst();
  }

  /**
   * Whether the class, or that of one of its fields, has a getter that computes an object. The
   * codec writes that object too, and no declaration of a field shows its class.
   */
  boolean hasHelpers(Class<?> type) {
    Boolean known = withHelpers.get(type);
    return known != null
        ? known
        : withHelpers.computeIfAbsent(
            type, it -> fields.shapeOf(it).classes().anyMatch(each -> !helpersOf(each).isEmpty()));
  }

  /** Throws if an object that the value holds or computes, at any depth, has one in its class. */
  void refuseIn(Object value) {
    refuseIn(value, new HashSet<>());
  }

  /**
   * Looks through the value, and through what its helpers give.
   *
   * @param asked the classes whose helpers have led here. They are not asked again, since one such
   *     as {@code getNegated()} would give new objects for ever.
   */
  private void refuseIn(Object value, Set<Class<?>> asked) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> open = new ArrayDeque<>();
    for (Object next = value; next != null; next = open.poll()) {
      if (!(next instanceof String || next instanceof Number) && seen.add(next)) {
        Optional<String> refusal = in(next.getClass());
        if (refusal.isPresent()) {
          throw new IllegalArgumentException(refusal.get());
        }
        partsOf(next).filter(Objects::nonNull).forEach(open::add);
        refuseInHelpersOf(next, asked);
      }
    }
  }

  private void refuseInHelpersOf(Object owner, Set<Class<?>> asked) {
    List<Method> methods = helpersOf(owner.getClass());
    if (!methods.isEmpty() && asked.add(owner.getClass())) {
      for (Method helper : methods) {
        resultOf(helper, owner).ifPresent(result -> refuseIn(result, asked));
      }
      asked.remove(owner.getClass());
    }
  }

  /** A helper that throws gives nothing that could be written. */
  private static Optional<Object> resultOf(Method helper, Object owner) {
    try {
      return Optional.ofNullable(helper.invoke(owner));
    } catch (ReflectiveOperationException e) {
      return Optional.empty();
    }
  }

  private List<Method> helpersOf(Class<?> type) {
    return helpers.computeIfAbsent(
        type,
        it ->
            Stream.of(it.getMethods())
                .filter(method -> !it.isEnum() && !Types.isPlatform(method.getDeclaringClass()))
                .filter(method -> !isLeftOut(method) && mayHaveAnnotations(method.getReturnType()))
                .filter(method -> Property.fields(it).noneMatch(field -> gives(method, field)))
                .filter(Method::trySetAccessible)
                .toList());
  }

  private static boolean gives(Method getter, Field field) {
    return Property.reads(getter, field.getName()) && getter.getReturnType() == field.getType();
  }

  /** Not so for a primitive, or for a final class of the platform that holds no other object. */
  private static boolean mayHaveAnnotations(Class<?> type) {
    return !Types.isPlatform(type)
        || !Modifier.isFinal(type.getModifiers())
        || type.isArray()
        || type == Optional.class;
  }

  private Stream<?> partsOf(Object value) {
    if (value instanceof Map<?, ?> map) {
      return Stream.concat(map.keySet().stream(), map.values().stream());
    } else if (value instanceof Collection<?> collection) {
      return collection.stream();
    } else if (value instanceof Object[] array) {
      return Arrays.stream(array);
    } else if (value instanceof Optional<?> optional) {
      return optional.stream();
    }
    return value instanceof Enum
        ? Stream.of()
        : fields.of(value.getClass()).stream().map(property -> property.valueIn(value));
  }

  private Optional<String> in(Class<?> type) {
    Optional<String> known = findings.get(type);
    return known != null ? known : findings.computeIfAbsent(type, this::search);
  }

  private Optional<String> search(Class<?> type) {
    Stream<String> annotated =
        Types.lineage(type).stream()
            .flatMap(ForeignAnnotations::elementsOf)
            .flatMap(element -> unhonoured(type, element));
    Stream<String> transients =
        Property.fields(type)
            .filter(field -> !type.isEnum() && Modifier.isTransient(field.getModifiers()))
            .filter(field -> codec.nameOf(type, field).isPresent())
            .map(
                field ->
                    "%s is transient, but %s would write it. Mark it %s."
                        .formatted(place(field), wording.codec(), wording.ignore()));
    return Stream.concat(annotated, transients).findFirst().or(() -> unexposedIn(type));
  }

  /** Where some fields have Gson's {@code @Expose}, the others are meant to stay out of JSON. */
  private Optional<String> unexposedIn(Class<?> type) {
    List<Field> written = fields.of(type).stream().map(Property::field).toList();
    boolean usesExpose =
        written.stream()
            .flatMap(JsonAnnotation::on)
            .anyMatch(it -> it.type().getName().equals(EXPOSE) && !codec.honours(it.type()));
    return written.stream()
        .filter(field -> usesExpose && !Types.has(field, EXPOSE))
        .findFirst()
        .map(
            field ->
                "%s lacks the @Expose that other fields have, but %s would write it. Mark it %s, or add @Expose."
                    .formatted(place(field), wording.codec(), wording.ignore()));
  }

  private static Stream<AnnotatedElement> elementsOf(Class<?> type) {
    Stream<AnnotatedElement> executables =
        Stream.<Executable[]>of(type.getDeclaredMethods(), type.getDeclaredConstructors())
            .flatMap(Arrays::stream)
            .flatMap(each -> Stream.concat(Stream.of(each), Stream.of(each.getParameters())));
    return Stream.concat(
        Stream.concat(Stream.of(type), Stream.of(type.getDeclaredFields())), executables);
  }

  private Stream<String> unhonoured(Class<?> type, AnnotatedElement element) {
    return JsonAnnotation.on(element)
        .filter(annotation -> !codec.honours(annotation.type()))
        .filter(annotation -> !annotation.changesNothing() && !isMet(type, element, annotation))
        .map(
            annotation ->
                "%s has @%s, which %s does not honour. %s"
                    .formatted(
                        place(element),
                        annotation.type().getName(),
                        wording.codec(),
                        remedy(annotation)));
  }

  /** Whether the codec hides or names the field as asked, or has been given a form for it too. */
  private boolean isMet(Class<?> type, AnnotatedElement element, JsonAnnotation annotation) {
    if (annotation.givesForm()) {
      return fieldOf(type, element, annotation)
              .map(Property::declarations)
              .orElseGet(() -> Stream.of(element))
              .flatMap(JsonAnnotation::on)
              .anyMatch(twin -> twin.givesForm() && codec.honours(twin.type()))
          || fieldOf(type, element, annotation)
              .filter(it -> codec.nameOf(type, it).isEmpty())
              .isPresent();
    }
    if (element instanceof Class) {
      return annotation.hiddenNames().stream()
              .allMatch(
                  name -> fields.of(type).stream().noneMatch(it -> it.jsonName().equals(name)))
          && annotation.onlyHidesNames();
    }
    if (element instanceof Field constant && constant.isEnumConstant()) {
      return annotation.givenName().equals(Optional.of(constant.getName()));
    }
    Optional<Field> field = fieldOf(type, element, annotation);
    if (field.isEmpty()) {
      return annotation.hides() && isLeftOut(element);
    }
    Optional<String> name = codec.nameOf(type, field.get());
    return name.isEmpty()
        || annotation.givenName().filter(it -> it.isEmpty() || it.equals(name.get())).isPresent();
  }

  /** Whether a member that stands for no field is kept out of the JSON all the same. */
  private boolean isLeftOut(AnnotatedElement element) {
    boolean isWritten =
        element instanceof Method method
            && Modifier.isPublic(method.getModifiers())
            && !Modifier.isStatic(method.getModifiers())
            && method.getParameterCount() == 0
            && method.getName().matches("(get|is).+");
    return !isWritten
        || JsonAnnotation.on(element).anyMatch(it -> it.hides() && codec.honours(it.type()));
  }

  /** The field that an element stands for. Without -parameters, a parameter goes by its label. */
  private static Optional<Field> fieldOf(
      Class<?> type, AnnotatedElement element, JsonAnnotation annotation) {
    return Property.fields(type)
        .filter(
            field -> {
              String name = field.getName();
              if (element instanceof Method method) {
                return Property.reads(method, name)
                    || method.getName().equalsIgnoreCase("set" + name)
                    || method.getName().equalsIgnoreCase("get" + name + "$annotations");
              }
              return element instanceof Parameter parameter
                  ? name.equals(parameterName(parameter, annotation))
                  : field.equals(element);
            })
        .findFirst();
  }

  private static @Nullable String parameterName(Parameter parameter, JsonAnnotation annotation) {
    return parameter.isNamePresent() ? parameter.getName() : annotation.givenName().orElse(null);
  }

  private String remedy(JsonAnnotation annotation) {
    String twin =
        annotation.hides()
            ? "Mark it %s too".formatted(wording.ignore())
            : annotation.givenName().isPresent()
                ? "Give it the same name with " + wording.rename()
                : annotation.givesForm()
                    ? "Add what %s has for that".formatted(wording.codec())
                    : "Replace it with what %s has for that".formatted(wording.codec());
    Class<? extends Annotation> type = annotation.type();
    return type.getName().startsWith("com.fasterxml.")
        ? twin + ", or add outbox-jackson to have Jackson write your events."
        : twin + ", or add a PayloadCodec that honours it.";
  }

  private static String place(AnnotatedElement element) {
    if (element instanceof Parameter parameter) {
      return parameter.getDeclaringExecutable().getDeclaringClass().getName()
          + "."
          + parameter.getName();
    } else if (element instanceof Member member) {
      return member.getDeclaringClass().getName() + "." + member.getName();
    }
    return ((Class<?>) element).getName();
  }
}
