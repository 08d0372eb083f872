package io.outboxee.internal.jsonb;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what the type variables in a declaration stand for. No result has one, or a wildcard.
 */
final class Generics {

  /** Ends a type that grows each time that it refers to itself. */
  private static final int MAX_DEPTH = 8;

  private Generics() {}

  static Type of(Class<?> raw, Type... arguments) {
    return arguments.length == 0 ? raw : new Parameterized(raw, arguments);
  }

  static Class<?> raw(Type type) {
    if (type instanceof ParameterizedType generic) {
      return (Class<?>) generic.getRawType();
    } else if (type instanceof GenericArrayType array) {
      return raw(array.getGenericComponentType()).arrayType();
    } else if (type instanceof TypeVariable<?> variable) {
      return raw(variable.getBounds()[0]);
    }
    return (Class<?>) type;
  }

  /** The type of a member, as an object of the owning type has it. */
  static Type resolve(Type member, Type owner) {
    Map<Type, Type> arguments = new HashMap<>();
    bind(owner, arguments);
    return substitute(member, arguments, 0);
  }

  /** What the type gives to a type parameter of one of its supertypes. */
  static Type argument(Type type, Class<?> supertype, int index) {
    return resolve(supertype.getTypeParameters()[index], type);
  }

  /** A subclass with the type arguments that it must have to be of the parent type. */
  static Type subtype(Class<?> subclass, Type parent) {
    TypeVariable<?>[] inherited = raw(parent).getTypeParameters();
    Map<Type, Type> passedUp = new HashMap<>();
    Stream.of(subclass.getTypeParameters()).forEach(own -> passedUp.put(own, own));
    bind(subclass, passedUp);
    Map<Type, Type> arguments = new HashMap<>();
    for (TypeVariable<?> variable : inherited) {
      arguments.put(passedUp.getOrDefault(variable, variable), resolve(variable, parent));
    }
    return substitute(of(subclass, subclass.getTypeParameters()), arguments, 0);
  }

  /** Whether a declaration has a wildcard whose bound is no plain class, or a generic array. */
  static boolean hasGenericBoundOrArray(Type type) {
    if (type instanceof WildcardType wildcard) {
      return !(wildcard.getUpperBounds()[0] instanceof Class);
    }
    return type instanceof GenericArrayType
        || (type instanceof ParameterizedType generic
            && Stream.of(generic.getActualTypeArguments())
                .anyMatch(Generics::hasGenericBoundOrArray));
  }

  private static void bind(Type type, Map<Type, Type> arguments) {
    Class<?> raw = raw(type);
    if (type instanceof ParameterizedType generic) {
      Type[] given = generic.getActualTypeArguments();
      for (int i = 0; i < given.length; i++) {
        arguments.put(raw.getTypeParameters()[i], substitute(given[i], arguments, 0));
      }
    }
    Stream.concat(
            Stream.ofNullable(raw.getGenericSuperclass()), Stream.of(raw.getGenericInterfaces()))
        .forEach(parent -> bind(parent, arguments));
  }

  private static Type substitute(Type type, Map<Type, Type> arguments, int depth) {
    if (type instanceof WildcardType wildcard) {
      return substitute(wildcard.getUpperBounds()[0], arguments, depth);
    } else if (type instanceof TypeVariable) {
      Type given = arguments.getOrDefault(type, raw(type));
      return given instanceof TypeVariable ? given : substitute(given, Map.of(), depth);
    } else if (type instanceof GenericArrayType array) {
      Type component = substitute(array.getGenericComponentType(), arguments, depth + 1);
      return component instanceof Class<?> plain ? plain.arrayType() : new ArrayOf(component);
    } else if (type instanceof ParameterizedType generic && depth < MAX_DEPTH) {
      return of(
          raw(type),
          Stream.of(generic.getActualTypeArguments())
              .map(argument -> substitute(argument, arguments, depth + 1))
              .toArray(Type[]::new));
    }
    return raw(type);
  }

  /** It equals the JDK's own for the same type, as the interface demands. */
  private static final class Parameterized implements ParameterizedType {
    private final Class<?> raw;
    private final Type[] arguments;

    Parameterized(Class<?> raw, Type[] arguments) {
      this.raw = raw;
      this.arguments = arguments;
    }

    @Override
    public Type[] getActualTypeArguments() {
      return arguments.clone();
    }

    @Override
    public Type getRawType() {
      return raw;
    }

    @Override
    public @Nullable Type getOwnerType() {
      return raw.getDeclaringClass();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ParameterizedType that
          && raw.equals(that.getRawType())
          && Arrays.equals(arguments, that.getActualTypeArguments());
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(arguments) ^ Objects.hashCode(getOwnerType()) ^ raw.hashCode();
    }

    @Override
    public String toString() {
      return Stream.of(arguments)
          .map(Type::getTypeName)
          .collect(Collectors.joining(", ", raw.getName() + "<", ">"));
    }
  }

  private record ArrayOf(Type getGenericComponentType) implements GenericArrayType {
    @Override
    public String toString() {
      return getGenericComponentType.getTypeName() + "[]";
    }
  }
}
