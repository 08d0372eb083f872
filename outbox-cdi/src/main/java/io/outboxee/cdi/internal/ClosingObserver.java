package io.outboxee.cdi.internal;

import jakarta.enterprise.event.Reception;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.EventContext;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.enterprise.inject.spi.ProcessObserverMethod;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.Set;

/** An application's observer that runs just before the commit, watched by {@link Refusals}. */
record ClosingObserver<T>(ObserverMethod<T> observer, Refusals refusals)
    implements ObserverMethod<T> {

  /** Takes the place of an observer, if it is such a one. */
  static <T> void watch(ProcessObserverMethod<T, ?> discovery, Refusals refusals) {
    ObserverMethod<T> observer = discovery.getObserverMethod();
    if (observer.getTransactionPhase() == TransactionPhase.BEFORE_COMPLETION) {
      discovery.setObserverMethod(new ClosingObserver<>(observer, refusals));
    }
  }

  @Override
  public void notify(T event) {
    refusals.watch(() -> observer.notify(event));
  }

  @Override
  public void notify(EventContext<T> context) {
    refusals.watch(() -> observer.notify(context));
  }

  @Override
  public Class<?> getBeanClass() {
    return observer.getBeanClass();
  }

  @Override
  public Bean<?> getDeclaringBean() {
    return observer.getDeclaringBean();
  }

  @Override
  public Type getObservedType() {
    return observer.getObservedType();
  }

  @Override
  public Set<Annotation> getObservedQualifiers() {
    return observer.getObservedQualifiers();
  }

  @Override
  public Reception getReception() {
    return observer.getReception();
  }

  @Override
  public TransactionPhase getTransactionPhase() {
    return observer.getTransactionPhase();
  }

  @Override
  public int getPriority() {
    return observer.getPriority();
  }
}
