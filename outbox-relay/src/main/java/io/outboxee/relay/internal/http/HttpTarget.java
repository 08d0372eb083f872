package io.outboxee.relay.internal.http;

import static java.util.Objects.requireNonNull;

import io.outboxee.RetryLater;
import io.outboxee.relay.Message;
import io.outboxee.relay.Options;
import io.outboxee.relay.Target;
import io.outboxee.relay.internal.format.CloudEvents;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Posts one CloudEvent in each request, and follows no redirect. Its errors name only the host,
 * since the rest of a URL, and what a server answers, may be secret.
 */
abstract class HttpTarget implements Target {

  private static final Pattern ASCII = Pattern.compile("[ -~]+");
  private static final Duration LONGEST_HOLD = Duration.ofDays(1);

  private final Duration timeout;

  /** Until when the receiver has asked for a pause, by the id of the event that it answered. */
  private final Map<String, Instant> holds = new ConcurrentHashMap<>();

  private volatile @Nullable HttpClient client;

  HttpTarget(Options options) {
    timeout = options.timeout();
  }

  /** The request for a message, with its address, its credentials and its body. */
  abstract HttpRequest.Builder request(Message message);

  @Override
  public boolean takesBatches() {
    return false;
  }

  @Override
  public void start() {
    client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(timeout)
            .build();
  }

  /** The client's threads end when nothing refers to it. */
  @Override
  public void close() {
    client = null;
  }

  @Override
  public void send(List<Message> messages) throws IOException, InterruptedException {
    for (Message message : messages) {
      String event = requireNonNull(message.attributes().get("id"));
      awaitTurn(event);
      HttpRequest.Builder builder =
          request(message).header("Content-Type", CloudEvents.MEDIA_TYPE + "; charset=utf-8");
      for (String name : CloudEvents.TRACE) {
        String value = message.attributes().get(name);
        if (value != null && isHeaderValue(value)) {
          builder.header(name, value);
        }
      }
      check(exchange(builder.build()), event);
    }
  }

  static boolean isHeaderValue(String text) {
    return ASCII.matcher(text).matches();
  }

  /** Refuses a setting that is no URL, without repeating it. */
  static void checkUrl(Options options, String key, String url) {
    boolean good;
    try {
      URI uri = HttpRequest.newBuilder(URI.create(url)).build().uri();
      good = uri.getRawUserInfo() == null;
    } catch (IllegalArgumentException e) {
      good = false;
    }
    if (!good) {
      options.refuse(key, "must be an http or https URL, with no user or password in it.");
    }
  }

  /**
   * A short hold is sat out, so that it costs no attempt. An event that began a hold comes back
   * early only if an operator has retried it, which ends them all.
   */
  private void awaitTurn(String event) throws InterruptedException {
    Instant now = Instant.now();
    holds.values().removeIf(now::isAfter);
    if (holds.containsKey(event)) {
      holds.clear();
    }
    Instant until = holds.values().stream().max(Instant::compareTo).orElse(now);
    Duration hold = Duration.between(now, until);
    if (hold.compareTo(timeout) > 0) {
      throw new RetryLater("The receiver has asked for a pause until " + until + ".", hold);
    }
    TimeUnit.NANOSECONDS.sleep(hold.toNanos());
  }

  /** A request's own time-out would not cover the body of the answer. */
  private HttpResponse<Void> exchange(HttpRequest request)
      throws IOException, InterruptedException {
    String host = request.uri().getAuthority();
    CompletableFuture<HttpResponse<Void>> answer =
        requireNonNull(client).sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw failure(host + " did not answer within " + timeout + ".", e);
    } catch (ExecutionException e) {
      throw failure("The request to " + host + " failed: " + e.getCause(), e);
    } finally {
      answer.cancel(true);
    }
  }

  /**
   * Failures are grouped by their root cause, and the client's, such as a closed channel, mislead.
   */
  private static IOException failure(String message, Exception detail) {
    var failure = new IOException(message);
    failure.addSuppressed(detail);
    return failure;
  }

  private void check(HttpResponse<Void> response, String event) throws IOException {
    int status = response.statusCode();
    if (status / 100 == 2) {
      return;
    }
    String failure =
        "%s answered %d.%s"
            .formatted(
                response.uri().getAuthority(),
                status,
                status / 100 == 3 ? " Redirects are not followed: set the new URL." : "");
    Optional<Duration> hold =
        response.headers().firstValue("Retry-After").flatMap(HttpTarget::hold);
    if (hold.isEmpty()) {
      throw new IOException(failure);
    }
    holds.put(event, Instant.now().plus(hold.get()));
    throw new RetryLater(failure + " It asks for a pause of " + hold.get() + ".", hold.get());
  }

  /** Reads a number of seconds, or a date. */
  private static Optional<Duration> hold(String retryAfter) {
    try {
      Duration asked =
          retryAfter.matches("\\d{1,18}")
              ? Duration.ofSeconds(Long.parseLong(retryAfter))
              : Duration.between(
                  Instant.now(),
                  DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from));
      return Optional.of(Collections.min(List.of(asked, LONGEST_HOLD)))
          .filter(hold -> !hold.isNegative());
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
