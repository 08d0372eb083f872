package io.outboxee.shop.web;

import jakarta.ws.rs.core.NewCookie;
import jakarta.ws.rs.core.UriInfo;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells browsers apart by a random cookie. A real shop would take the caller's principal. */
final class Shopper {

  static final String COOKIE = "shopper";

  private static final Pattern ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}");

  private Shopper() {}

  /** The shopper that a cookie names, or else a new one. */
  static UUID of(@Nullable String cookie) {
    return cookie != null && ID.matcher(cookie).matches()
        ? UUID.fromString(cookie)
        : UUID.randomUUID();
  }

  static NewCookie cookie(UUID shopper, UriInfo uri) {
    return new NewCookie.Builder(COOKIE)
        .value(shopper.toString())
        .path(uri.getBaseUri().getPath())
        .httpOnly(true)
        .sameSite(NewCookie.SameSite.STRICT)
        .build();
  }
}
