package io.outboxee.internal.engine;

import io.outboxee.spi.Registration;

/** A consumer as the engine takes it. */
public record ConsumerSpec(Registration registration, ConsumerSettings settings, Router router) {

  /** The consumer's name. */
  public String name() {
    return registration.name();
  }
}
