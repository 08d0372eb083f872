package io.outboxee.jackson.internal;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.UnsupportedTypeDeserializer;
import com.fasterxml.jackson.databind.deser.std.ContainerDeserializerBase;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a class that a mapper can never read, by a look at its deserializers. */
public final class Obstacles {

  private final ObjectMapper mapper;
  private final Introspection introspection;

  /** Asks this mapper. */
  public Obstacles(ObjectMapper mapper, Introspection introspection) {
    this.mapper = mapper;
    this.introspection = introspection;
  }

  /** The remedy for each such part, by the fields that lead to it. */
  public Map<List<String>, String> in(Class<?> type) {
    Search search = new Search();
    search.visit(mapper.constructType(type), List.of());
    return search.found;
  }

  private final class Search {
    private final DeserializationContext context =
        ((DefaultDeserializationContext) mapper.getDeserializationContext())
            .createDummyInstance(mapper.getDeserializationConfig());
    private final Set<JavaType> seen = new HashSet<>();
    private final Map<List<String>, String> found = new LinkedHashMap<>();

    void visit(JavaType type, List<String> path) {
      try {
        visit(context.findContextualValueDeserializer(type, null), type, path);
      } catch (JsonMappingException e) {
        // No JSON has been read, so the message holds no value.
        found.put(path, e.getOriginalMessage());
      }
    }

    private void visit(@Nullable JsonDeserializer<?> deserializer, JavaType type, List<String> path)
        throws JsonMappingException {
      String name = type.getRawClass().getName();
      if (deserializer instanceof UnsupportedTypeDeserializer) {
        found.put(
            path,
            "The ObjectMapper needs a module for %s, such as jackson-datatype-jsr310 or -jdk8."
                .formatted(name));
      } else if (deserializer instanceof ContainerDeserializerBase<?> container) {
        if (type.getContentType() != null) {
          visit(container.getContentDeserializer(), type.getContentType(), path);
        }
      } else if (deserializer instanceof AbstractDeserializer) {
        visitSubtypes(type, path);
      } else if (deserializer instanceof BeanDeserializerBase bean) {
        if (!canMake(bean.getValueInstantiator(), type) && !isPolymorphic(type)) {
          found.put(
              path,
              ("%s has no constructor that Jackson can use. Make it a record, mark one"
                      + " @JsonCreator, or add @Jacksonized to its Lombok @Builder.")
                  .formatted(name));
        } else if (seen.add(type)) {
          visitProperties(bean, path);
        }
      }
    }

    /**
     * Jackson takes a constructor with one text or number for one that reads a bare value. That is
     * of no use for a class that it writes as an object.
     */
    private boolean canMake(ValueInstantiator maker, JavaType type) throws JsonMappingException {
      return maker.canCreateUsingDefault()
          || maker.canCreateFromObjectWith()
          || maker.canCreateUsingDelegate()
          || maker.canCreateUsingArrayDelegate()
          || (maker.canInstantiate()
              && !(mapper.getSerializerProviderInstance().findValueSerializer(type)
                  instanceof BeanSerializerBase));
    }

    private void visitSubtypes(JavaType type, List<String> path) throws JsonMappingException {
      if (!isPolymorphic(type)) {
        found.put(
            path,
            "Nothing says which class to make for %s. Give it @JsonTypeInfo and @JsonSubTypes."
                .formatted(type.getRawClass().getName()));
      } else if (seen.add(type)) {
        for (Class<?> subtype : introspection.subtypesOf(type.getRawClass()).values()) {
          visit(mapper.constructType(subtype), path);
        }
      }
    }

    private void visitProperties(BeanDeserializerBase bean, List<String> path)
        throws JsonMappingException {
      for (Iterator<SettableBeanProperty> rest = bean.properties(); rest.hasNext(); ) {
        SettableBeanProperty property = rest.next();
        boolean isRead = !property.isIgnorable() && property.getInjectableValueId() == null;
        boolean hasOwnForm =
            property.getAnnotation(JsonTypeInfo.class) != null
                || property.getAnnotation(JsonSerialize.class) != null;
        if (isRead && !hasOwnForm) {
          List<String> longer =
              Stream.concat(path.stream(), Stream.of(property.getName())).toList();
          visit(property.getValueDeserializer(), property.getType(), longer);
        }
      }
    }

    private boolean isPolymorphic(JavaType type) throws JsonMappingException {
      return context.getFactory().findTypeDeserializer(context.getConfig(), type) != null;
    }
  }
}
