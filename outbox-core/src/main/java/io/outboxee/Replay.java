package io.outboxee;

/**
 * What a replay repeats.
 *
 * @param from the position at which it starts
 * @param events how many events the consumer has passed and gets again
 * @param purged whether it starts later than asked, because retention has deleted what came before
 */
public record Replay(long from, long events, boolean purged) {}
