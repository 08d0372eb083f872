package io.outboxee.it.arquillian.web;

import io.outboxee.Durable;
import io.outboxee.it.arquillian.lib.NeverActive;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/** Consumers whose beans a worker cannot have, for want of a context. */
public final class Contextless {

  private Contextless() {}

  public record Visit(String ref) {}

  @NeverActive
  public static class OutOfScope {
    @Durable(value = "out-of-scope", maxAttempts = 1)
    void on(@Observes Visit visit) {}
  }

  @ApplicationScoped
  public static class InInitializer {
    @Inject
    void prepare(Basket basket) {
      basket.change();
    }

    @Durable(value = "in-initializer", maxAttempts = 1)
    void on(@Observes Visit visit) {}
  }

  @Dependent
  public static class InConstructor {
    @Inject
    InConstructor(Basket basket) {
      basket.change();
    }

    @Durable(value = "in-constructor", maxAttempts = 1)
    void on(@Observes Visit visit) {}
  }
}
