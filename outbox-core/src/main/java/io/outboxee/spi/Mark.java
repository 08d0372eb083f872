package io.outboxee.spi;

/**
 * A point in the log. A restored database can give a position to another event, but not with the
 * same token.
 */
public record Mark(long position, long token) {

  /** The point before the first event. */
  public static final Mark START = new Mark(0, 0);
}
