package io.outboxee.test;

import io.outboxee.spi.Plugin;

/** Reaches the part of {@link TestOutbox} that is for the library's own modules. */
public final class PluginOutbox {

  private PluginOutbox() {}

  /** Starts an outbox with a plugin, once the consumer is registered. */
  public static TestOutbox start(TestOutbox.Builder builder, Plugin plugin, Object consumer) {
    return builder.observe(consumer).plugin(plugin).build();
  }
}
