package io.outboxee.internal.jsonb;

import static java.util.Objects.requireNonNull;

import jakarta.json.JsonValue;
import jakarta.json.stream.JsonGenerator;
import java.io.File;
import java.io.Serializable;
import java.math.MathContext;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Year;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A value of the JDK that JSON-B does not know. It is written as one that JSON-B does know. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
record ValueMapping(Provider provider, Form<?, ?> form) implements Mapping {

  /** An address in digits, so that reading it asks no name server. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?!$)|$)){4}|[\\p{XDigit}]*:[\\p{XDigit}:.]+(%\\d+)?");

  private static final List<Form<?, ?>> FORMS =
      List.of(
          text(Currency.class, Currency::getCurrencyCode, Currency::getInstance),
          text(Locale.class, ValueMapping::tagOf, ValueMapping::locale),
          text(TimeZone.class, TimeZone::getID, ValueMapping::zone),
          text(Charset.class, Charset::name, Charset::forName),
          text(Pattern.class, Pattern::pattern, Pattern::compile),
          text(File.class, File::getPath, File::new),
          text(MathContext.class, MathContext::toString, MathContext::new),
          text(CharSequence.class, CharSequence::toString, text -> text),
          text(StringBuilder.class, StringBuilder::toString, StringBuilder::new),
          text(StringBuffer.class, StringBuffer::toString, StringBuffer::new),
          address(InetAddress.class),
          address(Inet4Address.class),
          address(Inet6Address.class),
          new Form<>(Year.class, String.class, Year::toString, it -> Year.of(Integer.parseInt(it))),
          new Form<>(AtomicInteger.class, Integer.class, AtomicInteger::get, AtomicInteger::new),
          new Form<>(AtomicLong.class, Long.class, AtomicLong::get, AtomicLong::new),
          new Form<>(AtomicBoolean.class, Boolean.class, AtomicBoolean::get, AtomicBoolean::new),
          new Form<>(BitSet.class, byte[].class, BitSet::toByteArray, BitSet::valueOf),
          new Form<>(ByteBuffer.class, byte[].class, ValueMapping::remaining, ByteBuffer::wrap),
          new Form<>(Serializable.class, Object.class, it -> it, Serializable.class::cast),
          new Form<>(Date.class, Date.class, date -> new Date(date.getTime()), date -> date));

  /** How values of one class are turned into those of another, and back. */
  record Form<T, J>(Class<T> type, Class<J> written, Function<T, J> to, Function<J, T> from) {

    Object toWritten(Object value) {
      return to.apply(type.cast(value));
    }

    Object fromWritten(Object value) {
      return from.apply(written.cast(value));
    }
  }

  static Optional<Mapping> of(Provider provider, Class<?> type) {
    return FORMS.stream()
        .filter(form -> form.type() == type)
        .findAny()
        .or(() -> type.getName().equals("java.sql.Time") ? sqlTime(type) : Optional.empty())
        .map(form -> new ValueMapping(provider, form));
  }

  /** Yasson reads a {@code TimeZone} without its summer time. */
  @Override
  public Gap gap() {
    return form.type() == TimeZone.class ? Gap.UNRELIABLE : Gap.SOMETIMES_FAILS;
  }

  /** JSON-B writes a {@code TimeZone}, and any {@code Date} but JDBC's two that are no instant. */
  @Override
  public boolean needsHelp(Object value) {
    return form.type() == Date.class
        ? List.of("java.sql.Date", "java.sql.Time").contains(value.getClass().getName())
        : form.type() != TimeZone.class;
  }

  @Override
  public void write(Object value, JsonGenerator json) {
    json.write(written(value));
  }

  JsonValue written(Object value) {
    return provider.write(form.toWritten(value), form.written());
  }

  @Override
  public Object read(JsonValue json) {
    return form.fromWritten(requireNonNull(provider.read(json, form.written())));
  }

  private static <T> Form<T, String> text(
      Class<T> type, Function<T, String> to, Function<String, T> from) {
    return new Form<>(type, String.class, to, from);
  }

  /** The standard tag of {@code no_NO_NY} is that of another locale. */
  private static String tagOf(Locale locale) {
    String tag = locale.toLanguageTag();
    return locale.getVariant().isEmpty() || Locale.forLanguageTag(tag).equals(locale)
        ? tag
        : "%s-%s-x-lvariant-%s"
            .formatted(locale.getLanguage(), locale.getCountry(), locale.getVariant());
  }

  /** For a name that it does not know, {@code TimeZone} gives GMT where {@code ZoneId} throws. */
  private static TimeZone zone(String id) {
    TimeZone zone = TimeZone.getTimeZone(id);
    return zone.getID().equals(id) ? zone : TimeZone.getTimeZone(ZoneId.of(id));
  }

  /** Takes {@code de-CH}, and {@code de_CH} as other libraries write it. */
  private static Locale locale(String tag) {
    String standard = tag.replace('_', '-');
    if (!standard.isEmpty()) {
      // It throws for an ill-formed tag, of which forLanguageTag would drop the rest.
      new Locale.Builder().setLanguageTag(standard);
    }
    return Locale.forLanguageTag(standard);
  }

  private static <T extends InetAddress> Form<T, String> address(Class<T> type) {
    return text(
        type,
        InetAddress::getHostAddress,
        text -> {
          try {
            if (!ADDRESS.matcher(text).matches()) {
              throw new UnknownHostException("Not an IP address");
            }
            return type.cast(InetAddress.getByName(text));
          } catch (UnknownHostException e) {
            throw new IllegalArgumentException(e);
          }
        });
  }

  private static byte[] remaining(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  /** By reflection, since only the store depends on JDBC. */
  private static <T> Optional<Form<?, ?>> sqlTime(Class<T> type) {
    return Optional.of(
        new Form<>(
            type,
            Date.class,
            time -> new Date(((Date) time).getTime()),
            date ->
                Accessors.call(() -> type.getConstructor(long.class).newInstance(date.getTime()))));
  }
}
