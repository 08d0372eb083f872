package io.outboxee.relay.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.relay.Options;
import java.net.http.HttpRequest;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The symmetric scheme of Standard Webhooks. With several secrets, each signs and any will do. */
final class Signatures {

  private static final String ID = "webhook-id";
  private static final String TIMESTAMP = "webhook-timestamp";
  private static final String SIGNATURE = "webhook-signature";
  private static final String HMAC = "HmacSHA256";
  private static final int SHORTEST_SECRET = 24;
  private static final long TOLERANCE_SECONDS = 300;
  private static final String REMEDY =
      "Set it to whsec_ and at least 24 random bytes in Base64, as from: openssl rand -base64 32";

  private final List<SecretKeySpec> keys = new ArrayList<>();

  Signatures(Options options) {
    String secrets = options.required("secret", REMEDY);
    for (String secret : secrets.isEmpty() ? new String[0] : secrets.split("[,\\s]+", -1)) {
      byte[] key = decode(secret.replaceFirst("^whsec_", ""));
      if (key.length >= SHORTEST_SECRET) {
        keys.add(new SecretKeySpec(key, HMAC));
      } else {
        options.refuse("secret", "is too short, or not Base64. " + REMEDY);
      }
    }
  }

  /** Adds the three headers. */
  void sign(HttpRequest.Builder request, String id, byte[] body) {
    String timestamp = Long.toString(Instant.now().getEpochSecond());
    request.header(ID, id).header(TIMESTAMP, timestamp);
    request.header(SIGNATURE, String.join(" ", signatures(id, timestamp, body)));
  }

  /** The three headers of a request. One that it lacks is empty. */
  record Headers(String id, String timestamp, String signature) {

    /** Svix has names of its own for them. */
    static Headers of(Request request) {
      return request.header(SIGNATURE).isEmpty()
          ? new Headers(
              request.header("svix-id"),
              request.header("svix-timestamp"),
              request.header("svix-signature"))
          : new Headers(request.header(ID), request.header(TIMESTAMP), request.header(SIGNATURE));
    }

    /** Whether all are there and the time is recent, so that the request is worth reading. */
    boolean areRecent() {
      return !id.isEmpty()
          && !signature.isEmpty()
          && timestamp.matches("\\d{1,18}")
          && Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp))
              <= TOLERANCE_SECONDS;
    }
  }

  boolean isSigned(Headers headers, byte[] body) {
    List<String> given = List.of(headers.signature().split(" ", -1));
    return signatures(headers.id(), headers.timestamp(), body).stream()
        .anyMatch(expected -> given.stream().anyMatch(each -> Request.isSame(each, expected)));
  }

  private List<String> signatures(String id, String timestamp, byte[] body) {
    List<String> signatures = new ArrayList<>();
    for (SecretKeySpec key : keys) {
      try {
        Mac mac = Mac.getInstance(HMAC);
        mac.init(key);
        mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
        signatures.add("v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)));
      } catch (GeneralSecurityException e) {
        throw new AssertionError("Every JVM has " + HMAC, e);
      }
    }
    return signatures;
  }

  private static byte[] decode(String base64) {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      return new byte[0];
    }
  }
}
