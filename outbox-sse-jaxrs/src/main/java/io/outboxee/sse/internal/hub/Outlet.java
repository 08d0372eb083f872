package io.outboxee.sse.internal.hub;

import java.io.IOException;

/** Where one subscriber's items go. Writers call it, one at a time, and it may block them. */
public interface Outlet {

  /** Called first, on the subscribing thread. */
  void open(Subscriber subscriber) throws IOException;

  /** Takes an item, whose id is its {@link Item#sharedId} followed by {@code restOfId}. */
  void add(Item item, String restOfId);

  /**
   * Sends on what it has taken.
   *
   * @return false if it can take no more for now; it then wakes the subscriber when it can
   */
  boolean flush() throws IOException;

  /** Called last, once. */
  void close();
}
