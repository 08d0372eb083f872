package io.outboxee.relay.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.outboxee.relay.internal.inbound.Incoming;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request to an inbound route.
 *
 * @param path what follows {@link Routes#PATH}: the route's name, and perhaps a slash and a topic
 * @param headers finds a header in any letter case, or returns null
 */
public record Request(String path, Function<String, @Nullable String> headers, InputStream body) {

  /** Compares in a time that tells nothing about the expected text. */
  static boolean isSame(String given, String expected) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
  }

  /** A header, or an empty text. */
  String header(String name) {
    return requireNonNullElse(headers.apply(name), "");
  }

  String route() {
    return path.split("/", 2)[0].toLowerCase(Locale.ROOT);
  }

  /** Reads the message, or one byte more of it than the limit. */
  Incoming read(int limit) throws IOException {
    String[] parts = path.split("/", 2);
    return new Incoming(
        "a request", parts.length == 1 ? "" : parts[1], Map.of(), body.readNBytes(limit + 1));
  }
}
