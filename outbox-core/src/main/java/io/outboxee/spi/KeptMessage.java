package io.outboxee.spi;

import io.outboxee.EventSearch;
import java.util.List;

/**
 * A message from another application that was refused, and is kept as the payload of an event. The
 * sender's id and key are inside it, where only the plugin that kept it can read them.
 */
public final class KeptMessage {

  /** The kind of every such event. */
  public static final Kind KIND = new Kind("outbox.kept-message", "none", List.of(), 0);

  private KeptMessage() {}

  /** Reads kept messages for an erasure, on the thread of its caller. */
  @FunctionalInterface
  public interface Reader {

    /** Whether the sender gave the message in this event the search's id, key and topic. */
    boolean fits(StoredEvent kept, EventSearch search);
  }
}
