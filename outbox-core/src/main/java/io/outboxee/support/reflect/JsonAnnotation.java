package io.outboxee.support.reflect;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An annotation of some JSON library. It is known by name, so that no library need be present. */
public record JsonAnnotation(Annotation annotation) {

  private static final List<String> LIBRARIES =
      List.of(
          "jakarta.json.bind.",
          "javax.json.bind.",
          "com.fasterxml.jackson.",
          "tools.jackson.",
          "org.codehaus.jackson.",
          "com.google.gson.",
          "com.squareup.moshi.",
          "com.alibaba.fastjson",
          "com.dslplatform.json.",
          "io.micronaut.serde.",
          "kotlinx.serialization.",
          "org.apache.johnzon.");

  /** These only help their library to read, or describe, order or mark. */
  private static final Set<String> HARMLESS =
      Set.of(
          "CompiledJson",
          "JacksonAnnotationsInside",
          "JsonAlias",
          "JsonbCreator",
          "JsonbPropertyOrder",
          "JsonClass",
          "JsonClassDescription",
          "JsonCreator",
          "JsonEnumDefaultValue",
          "JsonNames",
          "JsonPOJOBuilder",
          "JsonPropertyDescription",
          "JsonPropertyOrder",
          "JsonSubTypes",
          "JsonTypeName",
          "Serdeable");

  /** These choose and name the fields that are written, or only matter for reading. */
  private static final Set<String> KEEPING_FORM =
      Set.of(
          "JsonAnySetter",
          "JsonAutoDetect",
          "JsonDeserialize",
          "JsonIgnoreProperties",
          "JsonInclude",
          "JsonNaming");

  private static final Set<String> HIDING =
      Set.of("JsonIgnore", "JsonbTransient", "JohnzonIgnore", "JsonBackReference", "Transient");

  private static final Set<String> NAMING =
      Set.of(
          "JsonProperty",
          "JsonbProperty",
          "JsonGetter",
          "JsonSetter",
          "SerializedName",
          "SerialName",
          "JohnzonProperty",
          "Json",
          "JSONField");

  /** The elements of a naming annotation that do nothing else to what is written. */
  private static final Set<String> NAMING_ELEMENTS =
      Set.of("value", "name", "alternate", "required", "isRequired", "defaultValue", "index");

  /** Those on the element, also as part of an annotation of the application's own. */
  public static Stream<JsonAnnotation> on(AnnotatedElement element) {
    return Arrays.stream(element.getDeclaredAnnotations())
        .flatMap(
            each ->
                isOfLibrary(each)
                    ? Stream.of(each)
                    : Arrays.stream(each.annotationType().getDeclaredAnnotations())
                        .filter(JsonAnnotation::isOfLibrary))
        .map(JsonAnnotation::new);
  }

  /** The annotation's class. */
  public Class<? extends Annotation> type() {
    return annotation.annotationType();
  }

  /** Whether it leaves what is written as it is. */
  public boolean changesNothing() {
    return HARMLESS.contains(name())
        || switch (name()) {
          case "JsonIgnore" -> Boolean.FALSE.equals(value("value"));
          case "JsonInclude" -> setsOnly(Set.of());
          case "JsonDeserialize" -> setsOnly(Set.of("builder", "as", "contentAs", "keyAs"));
          case "Serializable", "Expose" -> setsOnly(Set.of("deserialize"));
          default -> false;
        };
  }

  /** Whether a class with it is still written as an object, and each field as its type is. */
  public boolean keepsForm() {
    return changesNothing()
        || hides()
        || givenName().isPresent()
        || KEEPING_FORM.contains(name())
        || (name().equals("JsonTypeInfo") && String.valueOf(value("include")).endsWith("PROPERTY"));
  }

  /** Whether it says in what form a value is written, as a format, an adapter or an alias does. */
  public boolean givesForm() {
    return name().matches("\\w+(Format|Adapter|Serializer?|Deserializer?|TypeInfo)");
  }

  /** Whether it keeps its field out of the JSON. */
  public boolean hides() {
    return HIDING.contains(name())
        || Boolean.FALSE.equals(value("serialize"))
        || Boolean.TRUE.equals(value("ignore"))
        || String.valueOf(value("access")).equals("WRITE_ONLY");
  }

  /** The name that it gives its field, if it does no more than that. An empty one is no change. */
  public Optional<String> givenName() {
    return NAMING.contains(name()) && setsOnly(NAMING_ELEMENTS)
        ? Stream.of("value", "name")
            .map(this::value)
            .filter(String.class::isInstance)
            .map(String.class::cast)
            .findFirst()
        : Optional.empty();
  }

  /** The other names under which its library reads the field. */
  public List<String> formerNames() {
    return name().equals("JsonAlias") ? texts("value") : texts("alternate");
  }

  /** Whether it stands on a class, and hides the fields that it lists. */
  public boolean onlyHidesNames() {
    return name().equals("JsonIgnoreProperties");
  }

  public List<String> hiddenNames() {
    return onlyHidesNames() && !Boolean.TRUE.equals(value("allowGetters"))
        ? texts("value")
        : List.of();
  }

  private String name() {
    return type().getSimpleName();
  }

  private boolean setsOnly(Set<String> elements) {
    return Arrays.stream(type().getDeclaredMethods())
        .filter(element -> !elements.contains(element.getName()))
        .allMatch(element -> Objects.deepEquals(valueOf(element), element.getDefaultValue()));
  }

  private List<String> texts(String element) {
    return value(element) instanceof String[] texts ? List.of(texts) : List.of();
  }

  private @Nullable Object value(String name) {
    return Arrays.stream(type().getDeclaredMethods())
        .filter(element -> element.getName().equals(name))
        .findAny()
        .map(this::valueOf)
        .orElse(null);
  }

  private Object valueOf(Method element) {
    try {
      return element.invoke(annotation);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("@" + type().getName() + " cannot be read.", e);
    }
  }

  private static boolean isOfLibrary(Annotation annotation) {
    return LIBRARIES.stream().anyMatch(annotation.annotationType().getName()::startsWith);
  }
}
