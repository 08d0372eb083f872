package io.outboxee.sse;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.sse.SseBroadcaster;
import java.util.Map;
import java.util.function.Consumer;

/** Streams topics to browsers and to code on this node. Inject it. */
public interface Streams {

  /**
   * Answers the current request with a stream. Return the result from a JAX-RS method, once that
   * has checked access: the settings that open topics under {@code outbox/streams} do not apply.
   *
   * <p>The stream starts after the request's {@code Last-Event-ID}, or else its {@code after}
   * parameter, or else {@link StreamRequest#after}, or else at the end of the log.
   *
   * <p>It ends with the caller's session or token. Unless the caller is anonymous, it also ends at
   * {@code outbox.sse.login-max-age}, and the browser asks the method again.
   *
   * @return the stream; or status 400 for a request past a limit, 401 once its token or deadline
   *     has run out, or 503 when this node is full
   */
  Response open(StreamRequest request);

  /**
   * Calls a listener with a stream's events, one at a time, on a thread of the library. An
   * exception from it or a predicate is logged and the stream goes on: work that must be retried
   * belongs in a consumer.
   *
   * @throws IllegalArgumentException if the request is past a limit
   */
  Subscribed subscribe(StreamRequest request, Consumer<StreamEvent> listener);

  /**
   * The end of the log, as a text that is safe in a URL. Take it <em>before</em> reading a
   * snapshot: a stream that starts after it then has every event that the snapshot lacks, and may
   * have some that it shows.
   *
   * @throws IllegalStateException if the database does not answer
   */
  String position();

  /**
   * Like {@link #position()}, for a snapshot of what a consumer writes: a point up to which it has
   * finished every event, apart from dead ones and those that wait behind them.
   *
   * @throws IllegalArgumentException if there is no such consumer
   */
  String position(String consumer);

  /**
   * Sends an event that is not stored to the topic's subscribers on this node. It needs no
   * transaction and waits for no subscriber.
   *
   * @return how many subscribers have its topic, key and headers; their predicates run later
   * @throws IllegalArgumentException if it is larger than {@code outbox.sse.buffer}
   */
  int send(Notice notice);

  /**
   * A new broadcaster. Its sinks get the topic's stream, and what it broadcasts is a {@link Notice}
   * to every subscriber of the topic. A sink that stops reading delays no other.
   */
  SseBroadcaster broadcaster(String topic);

  /**
   * Ends the streams of a principal or a {@link StreamRequest#user}: on this node at once, and on
   * every node when the caller's transaction commits. With no transaction, it has one of its own.
   * Browsers come back and are checked again, so take the user's right away in that transaction, or
   * before it.
   */
  void close(String user);

  /** How many subscribers a topic has on this node. */
  int subscribers(String topic);

  /**
   * The same for each topic that has any. Clients may choose these names: make no label of them.
   */
  Map<String, Integer> subscribers();

  /** How many notices this node has dropped because a subscriber's buffer was full. */
  long dropped();

  /** A listener's stream. */
  interface Subscribed extends AutoCloseable {
    /** Ends the stream. A call of the listener that is running finishes. */
    @Override
    void close();
  }
}
