package io.outboxee.it.upgrade.app;

/** What an event does to a consumer, on a node with the setting {@code shop.troubled}. */
public enum Trouble {
  /** It is dead after one attempt. */
  DIES,
  /** It fails each time, and is soon tried again. */
  FAILS,
  /** It fails, and asks for its next attempt in a day. */
  POSTPONES,
  /** The call waits until the test opens the gate. */
  WAITS,
  /** The call never ends. */
  HANGS;

  static final String HEADER = "trouble";
}
