package io.outboxee.internal.payload;

import io.outboxee.PayloadCodec;
import io.outboxee.support.reflect.Property;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What one codec makes of the fields of classes, worked out once for each. */
final class Fields {

  private final PayloadCodec codec;
  private final boolean isJsonb;
  private final Map<Class<?>, List<Property>> properties = new ConcurrentHashMap<>();
  private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();

  Fields(PayloadCodec codec, boolean isJsonb) {
    this.codec = codec;
    this.isJsonb = isJsonb;
  }

  List<Property> of(Class<?> type) {
    List<Property> known = properties.get(type);
    return known != null ? known : properties.computeIfAbsent(type, it -> Property.of(it, codec));
  }

  Shape shapeOf(Class<?> type) {
    Shape known = shapes.get(type);
    return known != null
        ? known
        : shapes.computeIfAbsent(
            type, it -> isJsonb ? new Shape(it) : new Shape(it, this::of, codec::subtypesOf));
  }

  int fingerprintOf(Class<?> type) {
    return shapeOf(type).fingerprint();
  }

  /** Whether the codec may leave out a zero or an empty list, as it may a null. */
  boolean mayOmitDefaults() {
    return !isJsonb;
  }
}
