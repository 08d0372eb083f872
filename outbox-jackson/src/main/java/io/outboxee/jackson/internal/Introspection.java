package io.outboxee.jackson.internal;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import io.outboxee.support.reflect.Property;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a mapper makes of a class. It is asked, so its mix-ins and its naming strategy count. */
public final class Introspection {

  private final SerializationConfig config;
  private final AnnotationIntrospector annotations;

  /** Asks this mapper. */
  public Introspection(ObjectMapper mapper) {
    config = mapper.getSerializationConfig();
    annotations = config.getAnnotationIntrospector();
  }

  /** A field that Jackson merely overlooks has a name, so that its loss is noticed. */
  public Optional<String> nameOf(Class<?> owner, Field field) {
    BeanDescription description = config.introspect(config.constructType(owner));
    List<AnnotatedMember> members = membersFor(field, description.getClassInfo());
    Optional<String> written =
        description.findProperties().stream()
            .filter(property -> members.contains(property.getAccessor()))
            .map(BeanPropertyDefinition::getName)
            .findFirst();
    String name = written.orElse(field.getName());
    JsonIgnoreProperties.Value listed =
        config.getDefaultPropertyIgnorals(owner, description.getClassInfo());
    boolean isLeftOut =
        (listed != null && listed.findIgnoredForSerialization().contains(name))
            || isIgnoredType(field.getType())
            || members.stream().anyMatch(this::isBackReference)
            || (written.isEmpty()
                && (Modifier.isTransient(field.getModifiers())
                    || members.stream().anyMatch(this::isIgnored)));
    return isLeftOut ? Optional.empty() : Optional.of(name);
  }

  /** Those that annotations or the mapper list, and those that a sealed type permits. */
  public Map<String, Class<?>> subtypesOf(Class<?> type) {
    Map<String, Class<?>> subtypes = new TreeMap<>();
    for (NamedType named :
        config.getSubtypeResolver().collectAndResolveSubtypesByClass(config, infoOf(type))) {
      Class<?> subtype = named.getType();
      if (subtype != type && type.isAssignableFrom(subtype)) {
        subtypes.put(named.hasName() ? named.getName() : subtype.getSimpleName(), subtype);
      }
    }
    if (type.isSealed() && !type.isEnum()) {
      Stream.of(type.getPermittedSubclasses())
          .filter(subtype -> !subtypes.containsValue(subtype))
          .forEach(subtype -> subtypes.put(aliasOf(subtype), subtype));
    }
    return subtypes;
  }

  private String aliasOf(Class<?> subtype) {
    return Optional.ofNullable(annotations.findTypeName(infoOf(subtype)))
        .orElse(subtype.getSimpleName());
  }

  private static List<AnnotatedMember> membersFor(Field field, AnnotatedClass owner) {
    List<AnnotatedMember> members = new ArrayList<>();
    owner.fields().forEach(members::add);
    members.removeIf(member -> !member.getMember().equals(field));
    for (AnnotatedMethod method : owner.memberMethods()) {
      if (Property.reads(method.getAnnotated(), field.getName())) {
        members.add(method);
      }
    }
    return members;
  }

  private boolean isIgnored(AnnotatedMember member) {
    return annotations.hasIgnoreMarker(member)
        || annotations.findPropertyAccess(member) == JsonProperty.Access.WRITE_ONLY;
  }

  private boolean isBackReference(AnnotatedMember member) {
    AnnotationIntrospector.ReferenceProperty reference = annotations.findReferenceType(member);
    return reference != null && reference.isBackReference();
  }

  private boolean isIgnoredType(Class<?> type) {
    return Boolean.TRUE.equals(config.getConfigOverride(type).getIsIgnoredType())
        || Boolean.TRUE.equals(annotations.isIgnorableType(infoOf(type)));
  }

  private AnnotatedClass infoOf(Class<?> type) {
    return config.introspectClassAnnotations(type).getClassInfo();
  }
}
