package io.outboxee.spi;

/**
 * An event in the log.
 *
 * @param position its place; positions count from 1 with no holes
 * @param token the random token of the batch that gave it that place
 * @param publishedAt when it was stored, in epoch milliseconds on the database's clock
 */
public record Logged(long position, long token, long publishedAt, StoredEvent event) {

  /** The point in the log just after this event. */
  public Mark mark() {
    return new Mark(position, token);
  }
}
