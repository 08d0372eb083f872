package io.outboxee;

import java.util.List;
import java.util.OptionalLong;

/**
 * One page of events, newest first.
 *
 * @param events those with a position; there may be none although more follow
 * @param delayed those that are not due yet, on the first page of a search for an id or a key
 * @param next the {@code upTo} of the next page, unless this is the last
 */
public record EventPage(List<EventSummary> events, List<EventSummary> delayed, OptionalLong next) {}
