package io.outboxee.schema.internal;

import com.fasterxml.classmate.ResolvedType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.CustomPropertyDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.generator.TypeContext;
import com.github.victools.jsonschema.generator.TypeScope;
import io.outboxee.PayloadCodec;
import io.outboxee.spi.JsonbFormat;
import io.outboxee.support.reflect.JsonAnnotation;
import io.outboxee.support.reflect.Property;
import io.outboxee.support.reflect.Types;
import io.outboxee.support.text.Digests;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import jakarta.json.bind.annotation.JsonbTypeSerializer;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a class as its codec writes it. No field is required and others are allowed, as
 * consumers tolerate both, and whatever an adapter or a serializer writes may be anything.
 */
final class Generator {

  private final PayloadCodec codec;
  private final Spelling spelling;

  Generator(PayloadCodec codec) {
    this.codec = codec;
    this.spelling = new Spelling(codec);
  }

  /** Whether a schema is a generated one, which nobody has edited. */
  static boolean made(JsonNode schema) {
    return schema instanceof ObjectNode object
        && object.path("$comment").asText().equals(markOf(object));
  }

  private static String markOf(ObjectNode schema) {
    JsonNode body = schema.deepCopy().without("$comment");
    return "Generated from the event's class, " + Digests.hex(body.toString()).substring(0, 8);
  }

  JsonNode generate(Class<?> type) {
    var config =
        new SchemaGeneratorConfigBuilder(
            Trees.MAPPER,
            SchemaVersion.DRAFT_2020_12,
            new OptionPreset(
                Option.SCHEMA_VERSION_INDICATOR,
                Option.PUBLIC_NONSTATIC_FIELDS,
                Option.NONPUBLIC_NONSTATIC_FIELDS_WITH_GETTERS,
                Option.NONPUBLIC_NONSTATIC_FIELDS_WITHOUT_GETTERS,
                Option.DEFINITIONS_FOR_ALL_OBJECTS));
    config
        .forFields()
        .withIgnoreCheck(field -> nameOf(field).isEmpty())
        .withPropertyNameOverrideResolver(this::name)
        .withCustomDefinitionProvider(
            (field, context) ->
                new CustomPropertyDefinition(
                    isCustom(field) ? object() : value(field.getType(), context),
                    CustomDefinition.AttributeInclusion.NO));
    config
        .forTypesInGeneral()
        .withCustomDefinitionProvider(this::special)
        .withTypeAttributeOverride(Generator::addAlias);
    ObjectNode schema = new SchemaGenerator(config.build()).generateSchema(type);
    return schema.put("$comment", markOf(schema));
  }

  private Optional<String> nameOf(FieldScope field) {
    Class<?> owner = field.getDeclarationDetails().getSchemaTargetType().getErasedType();
    return codec.nameOf(owner, field.getRawMember());
  }

  /** Under JSON-B it goes by the field's own name, on which registered versions depend. */
  private String name(FieldScope field) {
    String declared = field.getDeclaredName();
    return codec instanceof JsonbFormat jsonb
        ? Property.givenName(field.getRawMember()).orElseGet(() -> jsonb.spell(declared))
        : nameOf(field).orElse(declared);
  }

  /** Any value that is no primitive may be null. */
  private ObjectNode value(ResolvedType type, SchemaGenerationContext context) {
    Class<?> raw = type.getErasedType();
    TypeContext types = context.getTypeContext();
    Optional<String> simple = spelling.type(raw);
    ObjectNode schema = object();
    if (simple.isPresent()) {
      return raw.isPrimitive() ? schema.put("type", simple.get()) : nullable(simple.get());
    } else if (raw.isEnum()) {
      ArrayNode constants = schema.putArray("enum");
      Stream.of(raw.getEnumConstants()).map(spelling::written).distinct().forEach(constants::add);
      constants.addNull();
    } else if (types.isContainerType(type)) {
      return nullable("array").set("items", nested(types.getContainerItemType(type), context));
    } else if (raw == Optional.class) {
      return nested(types.getTypeParameterFor(type, Optional.class, 0), context);
    } else if (type.isInstanceOf(Map.class) && hasTextKeys(type, types)) {
      return nullable("object")
          .set(
              "additionalProperties",
              nested(types.getTypeParameterFor(type, Map.class, 1), context));
    } else if (!raw.getName().matches("(java|javax|jakarta)\\..*")) {
      schema
          .putArray("anyOf")
          .add(object().put("type", "null"))
          .add(context.createDefinitionReference(type));
    }
    return schema;
  }

  private ObjectNode nested(@Nullable ResolvedType type, SchemaGenerationContext context) {
    return type == null ? object() : value(type, context);
  }

  /** Providers differ in what they make of other keys. */
  private static boolean hasTextKeys(ResolvedType map, TypeContext types) {
    ResolvedType key = types.getTypeParameterFor(map, Map.class, 0);
    return key != null && key.getErasedType() == String.class;
  }

  /** A class that writes itself, or one that stands for its subtypes. */
  private @Nullable CustomDefinition special(ResolvedType type, SchemaGenerationContext context) {
    Class<?> raw = type.getErasedType();
    if (writesItself(raw) || type.isInstanceOf(Map.class)) {
      return new CustomDefinition(object());
    }
    if (type.isConcrete()) {
      return null;
    }
    Collection<Class<?>> subtypes = codec.subtypesOf(raw).values();
    if (raw.isAnnotationPresent(JsonbTypeInfo.class) && codec instanceof JsonbFormat) {
      subtypes = Types.subtypes(raw).values();
    } else if (subtypes.isEmpty() && codec instanceof JsonbFormat) {
      return null;
    }
    ObjectNode schema = object();
    if (!subtypes.isEmpty() && subtypes.stream().noneMatch(Class::isEnum)) {
      ArrayNode branches = schema.putArray("anyOf");
      for (Class<?> subtype : subtypes) {
        branches.add(context.createDefinitionReference(context.getTypeContext().resolve(subtype)));
      }
    }
    return new CustomDefinition(schema);
  }

  private boolean writesItself(Class<?> type) {
    if (codec instanceof JsonbFormat) {
      return type.isAnnotationPresent(JsonbTypeAdapter.class)
          || type.isAnnotationPresent(JsonbTypeSerializer.class);
    }
    return Types.lineage(type).stream()
        .anyMatch(
            each ->
                !JsonAnnotation.on(each).allMatch(JsonAnnotation::keepsForm)
                    || Stream.<AnnotatedElement[]>of(
                            each.getDeclaredMethods(), each.getDeclaredFields())
                        .flatMap(Stream::of)
                        .flatMap(JsonAnnotation::on)
                        .anyMatch(it -> it.type().getSimpleName().equals("JsonValue")));
  }

  /** Adds the member by which JSON-B tells a subtype from the others. */
  private static void addAlias(
      ObjectNode schema, TypeScope scope, SchemaGenerationContext context) {
    Class<?> raw = scope.getType().getErasedType();
    for (Class<?> parent : Types.lineage(raw)) {
      JsonbTypeInfo info = parent.getAnnotation(JsonbTypeInfo.class);
      for (JsonbSubtype subtype : info == null ? new JsonbSubtype[0] : info.value()) {
        if (subtype.type() == raw && Modifier.isFinal(raw.getModifiers())) {
          schema
              .withObjectProperty("properties")
              .putObject(info.key())
              .put("const", subtype.alias());
        }
      }
    }
  }

  private boolean isCustom(FieldScope field) {
    if (!(codec instanceof JsonbFormat)) {
      return !Property.declarations(field.getRawMember())
          .flatMap(JsonAnnotation::on)
          .allMatch(JsonAnnotation::keepsForm);
    }
    Class<?> owner = field.getDeclaringType().getErasedType();
    Class<?> type = field.getType().getErasedType();
    boolean takesFormat = type != String.class && type != boolean.class;
    return Stream.<Class<? extends Annotation>>of(
            JsonbTypeAdapter.class,
            JsonbTypeSerializer.class,
            JsonbNumberFormat.class,
            JsonbDateFormat.class)
        .anyMatch(
            annotation ->
                field.getAnnotationConsideringFieldAndGetter(annotation) != null
                    || (takesFormat
                        && (owner.isAnnotationPresent(annotation)
                            || owner.getPackage().isAnnotationPresent(annotation))));
  }

  private static ObjectNode nullable(String type) {
    ObjectNode schema = object();
    schema.putArray("type").add(type).add("null");
    return schema;
  }

  private static ObjectNode object() {
    return Trees.MAPPER.createObjectNode();
  }
}
