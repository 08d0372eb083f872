package io.outboxee.admin.internal;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the pages of other sites from making changes with an operator's login. */
final class CrossSite {

  private CrossSite() {}

  /**
   * Browsers say where a request comes from, and no page can make them lie. {@code Sec-Fetch-Site}
   * is sent only over HTTPS and to loopback; elsewhere {@code Origin} must name the host that is
   * asked. A client that sends neither is no browser.
   */
  static void check(Function<String, @Nullable String> headers) {
    String site = headers.apply("Sec-Fetch-Site");
    String origin = headers.apply("Origin");
    boolean own =
        site == null
            ? origin == null
                || origin.replaceFirst("^https?://", "").equalsIgnoreCase(headers.apply("Host"))
            : site.equals("same-origin");
    if (!own) {
      throw new Problem(
          403,
          "This change comes from the page of another site. If it is the console behind a proxy,"
              + " use HTTPS or have the proxy pass the Host header on.");
    }
  }
}
