package io.outboxee.it.arquillian.scenarios;

import jakarta.inject.Inject;

/** Every scenario. They share one deployment, since deploying takes longer than all of them. */
public abstract class Scenarios
    implements Publishing,
        Operating,
        Atomicity,
        Leftovers,
        Callers,
        Firing,
        Consuming,
        Subscribing,
        Streaming {

  @Inject Shop shop;

  @Override
  public Shop shop() {
    return shop;
  }
}
