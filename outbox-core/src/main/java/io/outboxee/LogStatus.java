package io.outboxee;

/**
 * The ends of the log.
 *
 * @param published how many events have ever entered it, which is the newest position
 * @param retained how many of them it still has
 */
public record LogStatus(long published, long retained) {}
