package io.outboxee;

import java.util.HashMap;
import java.util.Map;

/** A bean that carries context, such as a tenant, from the publisher to consumers in headers. */
public interface ContextPropagator {

  /** Returns the headers to add to an event. Runs on the publishing thread. */
  Map<String, String> capture();

  /**
   * Sets the context up on the consumer's thread, before its transaction begins.
   *
   * @return what takes it down again after the call
   */
  AutoCloseable restore(Map<String, String> headers);

  /**
   * Whether two events may be in one {@link Batch}, which runs in the context of its first. By
   * default all their headers must be equal, but for those of a trace, which each event has its
   * own. It is asked on the thread of the call, just before it.
   */
  default boolean mayShareBatch(Map<String, String> first, Map<String, String> other) {
    return first.equals(other) || withoutTrace(first).equals(withoutTrace(other));
  }

  private static Map<String, String> withoutTrace(Map<String, String> headers) {
    Map<String, String> rest = new HashMap<>(headers);
    rest.remove("traceparent");
    rest.remove("tracestate");
    return rest;
  }
}
