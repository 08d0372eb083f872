package io.outboxee.spi;

import io.outboxee.Durable;
import java.util.List;

/**
 * What a node tells the store about a consumer that it has.
 *
 * @param formerly earlier names, which become aliases
 * @param local whether it belongs to one node alone, and goes when that node is gone
 */
public record Registration(
    String name, List<String> formerly, Interest interest, Durable.From from, boolean local) {}
