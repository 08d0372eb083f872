package io.outboxee.sse;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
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
 *
 * @param topics its topics: from 1 to 100
 * @param keys the keys that pass, or null for events with any key or none
 * @param headers the headers that an event must have
 * @param filter what else an event must pass
 * @param after where it starts, or null for the end of the log
 * @param user whose stream it is, besides the request's principal, or null
 * @param until when it ends at the latest, or null
 */
public record StreamRequest(
    Set<String> topics,
    @Nullable Set<String> keys,
    Map<String, String> headers,
    Predicate<StreamEvent> filter,
    @Nullable String after,
    @Nullable String user,
    @Nullable Instant until) {

  /** One instance, by which the library knows that there is nothing to call. */
  @SuppressWarnings("UnnecessaryLambda")
  private static final Predicate<StreamEvent> EVERY_EVENT = event -> true;

  /** Copies the collections. */
  public StreamRequest {
    topics = Set.copyOf(topics);
    keys = keys == null ? null : Set.copyOf(keys);
    headers = Map.copyOf(headers);
    requireNonNull(filter, "filter");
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
}
