package io.outboxee.sse;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a stream carries. It is immutable: each option returns a copy. An event must pass every
 * filter, whether it is live, replayed or a {@link Notice}.
 */
public final class StreamRequest {

  /** One instance, by which the library knows that there is nothing to call. */
  @SuppressWarnings("UnnecessaryLambda")
  private static final Predicate<StreamEvent> EVERY_EVENT = event -> true;

  private final Set<String> topics;
  private final @Nullable Set<String> keys;
  private final Map<String, String> headers;
  private final Predicate<StreamEvent> filter;
  private final @Nullable String after;
  private final @Nullable String user;
  private final @Nullable Instant until;

  private StreamRequest(
      Set<String> topics,
      @Nullable Set<String> keys,
      Map<String, String> headers,
      Predicate<StreamEvent> filter,
      @Nullable String after,
      @Nullable String user,
      @Nullable Instant until) {
    this.topics = topics;
    this.keys = keys;
    this.headers = Map.copyOf(headers);
    this.filter = filter;
    this.after = after;
    this.user = user;
    this.until = until;
  }

  /** Every event of these topics. */
  public static StreamRequest of(String... topics) {
    return of(List.of(topics));
  }

  /** Every event of these topics. */
  public static StreamRequest of(Collection<String> topics) {
    return new StreamRequest(Set.copyOf(topics), null, Map.of(), EVERY_EVENT, null, null, null);
  }

  /** Passes only events with this key. */
  public StreamRequest key(String key) {
    return keys(Set.of(requireNonNull(key, "key")));
  }

  /** Passes only events with one of these keys; with no keys, nothing. */
  public StreamRequest keys(Collection<String> keys) {
    return new StreamRequest(topics, Set.copyOf(keys), headers, filter, after, user, until);
  }

  /** Passes only events that have this header. Browsers never see it. */
  public StreamRequest header(String name, String value) {
    var more = new HashMap<>(headers);
    more.put(requireNonNull(name, "header name"), requireNonNull(value, "header value"));
    return new StreamRequest(topics, keys, more, filter, after, user, until);
  }

  /**
   * Passes only events that also pass this predicate. It runs on a thread of the library, outside
   * the request. If it throws, the stream ends before that event, and a browser comes back for it.
   */
  public StreamRequest filter(Predicate<StreamEvent> predicate) {
    return new StreamRequest(topics, keys, headers, filter.and(predicate), after, user, until);
  }

  /**
   * Drops every predicate that {@link #filter(Predicate)} has added. Keys and headers still count.
   */
  public StreamRequest withoutPredicates() {
    return new StreamRequest(topics, keys, headers, EVERY_EVENT, after, user, until);
  }

  /** Starts after a {@link Streams#position()} or a {@link StreamEvent#position()}. */
  public StreamRequest after(String position) {
    return new StreamRequest(
        topics, keys, headers, filter, requireNonNull(position, "position"), user, until);
  }

  /**
   * Names its user for {@link Streams#close}, for a login that the server knows nothing of. The
   * principal of the servlet request counts without this.
   */
  public StreamRequest user(String name) {
    return new StreamRequest(
        topics, keys, headers, filter, after, requireNonNull(name, "user"), until);
  }

  /** Ends it at this time at the latest. Nothing is sent afterwards, not even what is queued. */
  public StreamRequest until(Instant deadline) {
    return new StreamRequest(
        topics, keys, headers, filter, after, user, requireNonNull(deadline, "deadline"));
  }

  /** Its topics: from 1 to 100. */
  public Set<String> topics() {
    return topics;
  }

  /** The keys that pass, or null for events with any key or none. */
  public @Nullable Set<String> keys() {
    return keys;
  }

  /** The headers that an event must have. */
  public Map<String, String> headers() {
    return headers;
  }

  /** What else an event must pass. */
  public Predicate<StreamEvent> filter() {
    return filter;
  }

  /** Where it starts, or null for the end of the log. */
  public @Nullable String after() {
    return after;
  }

  /** Whose stream it is, besides the request's principal, or null. */
  public @Nullable String user() {
    return user;
  }

  /** When it ends at the latest, or null. */
  public @Nullable Instant until() {
    return until;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StreamRequest that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  /** Leaves the keys, the headers and the user out, so that a log holds none of them. */
  @Override
  public String toString() {
    return "StreamRequest[topics=%s, after=%s, until=%s]".formatted(topics, after, until);
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(topics, keys, headers, filter, after, user, until);
  }
}
