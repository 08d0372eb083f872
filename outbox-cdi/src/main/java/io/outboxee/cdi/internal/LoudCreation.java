package io.outboxee.cdi.internal;

import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.CreationException;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.InjectionTarget;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Makes the beans of consumers. If that meets an inactive context during a delivery, the container
 * would skip the observer without a word, so here it becomes another exception.
 */
record LoudCreation<T>(InjectionTarget<T> target, BooleanSupplier delivering)
    implements InjectionTarget<T> {

  @Override
  public T produce(CreationalContext<T> context) {
    return loudly(() -> target.produce(context));
  }

  @Override
  public void inject(T instance, CreationalContext<T> context) {
    loudly(() -> target.inject(instance, context));
  }

  @Override
  public void postConstruct(T instance) {
    loudly(() -> target.postConstruct(instance));
  }

  @Override
  public void preDestroy(T instance) {
    target.preDestroy(instance);
  }

  @Override
  public void dispose(T instance) {
    target.dispose(instance);
  }

  @Override
  public Set<InjectionPoint> getInjectionPoints() {
    return target.getInjectionPoints();
  }

  private void loudly(Runnable step) {
    loudly(
        () -> {
          step.run();
          return step;
        });
  }

  private <R> R loudly(Supplier<R> step) {
    try {
      return step.get();
    } catch (ContextNotActiveException e) {
      throw delivering.getAsBoolean()
          ? new CreationException(
              "The consumer's bean needs a context that a worker lacks. Do without it, or activate it in a ContextPropagator.",
              e)
          : e;
    }
  }
}
