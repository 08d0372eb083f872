package io.outboxee.internal.jsonb;

import static java.util.Objects.requireNonNull;

import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.JsonbException;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import jakarta.json.bind.annotation.JsonbTypeSerializer;
import jakarta.json.stream.JsonGenerator;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an annotation on a property asks for, in a class that JSON-B does not bind by itself. */
interface Customization {

  void write(Object value, JsonGenerator json);

  @Nullable Object read(JsonValue json);

  /** The application's adapters and serializers are not made until they are needed. */
  static Optional<Customization> of(Mappings mappings, Type type, Annotations annotations) {
    Provider provider = mappings.provider();
    var serializer = annotations.own(JsonbTypeSerializer.class);
    var deserializer = annotations.own(JsonbTypeDeserializer.class);
    if (serializer.isPresent() || deserializer.isPresent()) {
      return Optional.of(
          new Configured(
              type,
              once(
                  () -> {
                    JsonbConfig config = new JsonbConfig();
                    serializer.ifPresent(it -> config.withSerializers(create(it.value())));
                    deserializer.ifPresent(it -> config.withDeserializers(create(it.value())));
                    return provider.with(config);
                  })));
    }
    return annotations
        .own(JsonbTypeAdapter.class)
        .<Customization>map(it -> Adapted.by(mappings, it.value()))
        .or(() -> dated(provider, type, annotations))
        .or(() -> numbered(provider, type, annotations));
  }

  private static Optional<Customization> dated(
      Provider provider, Type type, Annotations annotations) {
    Class<?> raw = Generics.raw(type);
    Class<?> content =
        raw == Optional.class
            ? Generics.raw(Generics.argument(type, Optional.class, 0))
            : raw.isArray() ? raw.getComponentType() : raw;
    boolean isTime =
        (LeafMapping.isValue(content) || content == Date.class)
            && Stream.of(TemporalAccessor.class, Date.class, Calendar.class)
                .anyMatch(time -> time.isAssignableFrom(content));
    return annotations
        .nearest(JsonbDateFormat.class)
        .filter(format -> isTime)
        .map(format -> new JsonbConfig().withDateFormat(format.value(), localeOf(format.locale())))
        .map(config -> new Configured(type, once(() -> provider.with(config))));
  }

  private static Optional<Customization> numbered(
      Provider provider, Type type, Annotations annotations) {
    Class<?> boxed = MethodType.methodType(Generics.raw(type)).wrap().returnType();
    return annotations
        .nearest(JsonbNumberFormat.class)
        .filter(format -> Number.class.isAssignableFrom(boxed) && LeafMapping.isValue(boxed))
        .map(format -> new Formatted(provider, type, format));
  }

  private static Locale localeOf(String tag) {
    return tag.equals(JsonbDateFormat.DEFAULT_LOCALE)
        ? Locale.getDefault()
        : Locale.forLanguageTag(tag);
  }

  private static <T> T create(Class<T> type) {
    return Accessors.call(
        () -> {
          Constructor<T> constructor = type.getDeclaredConstructor();
          constructor.trySetAccessible();
          return constructor.newInstance();
        });
  }

  private static <T> Supplier<T> once(Supplier<T> supplier) {
    AtomicReference<@Nullable T> made = new AtomicReference<>();
    return () -> requireNonNull(made.updateAndGet(it -> it == null ? supplier.get() : it));
  }

  /** The property is left to a JSON-B that is configured as its annotation says. */
  record Configured(Type type, Supplier<Provider> provider) implements Customization {
    @Override
    public void write(Object value, JsonGenerator json) {
      json.write(provider.get().write(value, type));
    }

    @Override
    public @Nullable Object read(JsonValue json) {
      return provider.get().read(json, type);
    }
  }

  /** The property has a {@link JsonbTypeAdapter}. */
  record Adapted(
      Mappings mappings, Type written, Supplier<JsonbAdapter<Object, @Nullable Object>> adapter)
      implements Customization {

    @SuppressWarnings("unchecked")
    static Adapted by(Mappings mappings, Class<?> adapter) {
      return new Adapted(
          mappings,
          Generics.argument(adapter, JsonbAdapter.class, 1),
          once(() -> (JsonbAdapter<Object, @Nullable Object>) create(adapter)));
    }

    @Override
    public void write(Object value, JsonGenerator json) {
      try {
        mappings.write(adapter.get().adaptToJson(value), written, json);
      } catch (Exception e) {
        throw new JsonbException("The adapter failed", e);
      }
    }

    @Override
    public @Nullable Object read(JsonValue json) {
      try {
        return adapter.get().adaptFromJson(mappings.read(json, written));
      } catch (Exception e) {
        throw new JsonbException("The adapter failed", e);
      }
    }
  }

  /** The property has a {@link JsonbNumberFormat}, for which JSON-B has no setting. */
  record Formatted(Provider provider, Type type, JsonbNumberFormat format)
      implements Customization {
    @Override
    public void write(Object value, JsonGenerator json) {
      json.write(decimalFormat().format(value));
    }

    @Override
    public @Nullable Object read(JsonValue json) {
      if (!(json instanceof JsonString text)) {
        return provider.read(json, type);
      }
      var position = new ParsePosition(0);
      Number number = decimalFormat().parse(text.getString(), position);
      if (!(number instanceof BigDecimal exact)
          || position.getIndex() < text.getString().length()) {
        throw new JsonbException("The text is not in the format of the field");
      }
      // As text, which JSON-B refuses to cut down to fit.
      return provider.read(
          provider.jsonp().createValue(exact.stripTrailingZeros().toPlainString()), type);
    }

    private DecimalFormat decimalFormat() {
      var symbols = DecimalFormatSymbols.getInstance(localeOf(format.locale()));
      var decimal = new DecimalFormat(format.value(), symbols);
      decimal.setParseBigDecimal(true);
      return decimal;
    }
  }
}
