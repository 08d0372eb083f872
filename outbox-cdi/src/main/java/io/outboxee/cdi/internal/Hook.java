package io.outboxee.cdi.internal;

import jakarta.enterprise.event.Reception;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.enterprise.inject.spi.ObserverMethod;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.Set;
import java.util.function.Consumer;

/**
 * An observer of the library's own, in the module of a class. CDI's configurator would not do: in
 * an EAR, WildFly wraps some observers and then calls {@link #notify(Object)}, which it ignores.
 */
record Hook<T>(Class<?> module, Class<T> type, int priority, boolean async, Consumer<T> action)
    implements ObserverMethod<T> {

  /** One that runs after all the application's observers. */
  static <T> Hook<T> last(Class<?> module, Class<T> type, Runnable action) {
    return new Hook<>(module, type, Integer.MAX_VALUE, false, event -> action.run());
  }

  @Override
  public void notify(T event) {
    action.accept(event);
  }

  @Override
  public Class<?> getBeanClass() {
    return module;
  }

  @Override
  public Type getObservedType() {
    return type;
  }

  @Override
  public int getPriority() {
    return priority;
  }

  @Override
  public boolean isAsync() {
    return async;
  }

  @Override
  public Set<Annotation> getObservedQualifiers() {
    return Set.of();
  }

  @Override
  public Reception getReception() {
    return Reception.ALWAYS;
  }

  @Override
  public TransactionPhase getTransactionPhase() {
    return TransactionPhase.IN_PROGRESS;
  }
}
