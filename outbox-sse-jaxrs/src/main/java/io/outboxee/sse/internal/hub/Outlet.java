package io.outboxee.sse.internal.hub;

import java.io.IOException;

/** Where one subscriber's items go. Writers call it, one at a time, and it may block them. */
public interface Outlet {

  /** Called first, on the subscribing thread. */
  void open(Subscriber subscriber) throws IOException;

  /**
   * Sends what is unsent. It takes only what it can send at once, since the rest may be taken back.
   *
   * @return false if it can take no more for now; it then wakes the subscriber when it can
   */
  boolean flush(Unsent unsent) throws IOException;

  /** Called last, once. */
  void close();
}
