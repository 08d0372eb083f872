package io.outboxee.cdi.internal;

import jakarta.annotation.Priority;
import jakarta.decorator.Decorator;
import jakarta.decorator.Delegate;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.NotificationOptions;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.util.TypeLiteral;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.util.concurrent.CompletionStage;

/**
 * Makes {@code fireAsync} of a durable event throw at the call. An observer could only fail the
 * returned stage, which few callers look at.
 */
@Decorator
@Priority(Interceptor.Priority.LIBRARY_BEFORE)
public class AsyncGuard<T> implements Event<T>, Serializable {

  private static final long serialVersionUID = 1L;

  private final Event<T> delegate;
  private final OutboxExtension extension;

  /** For the container. */
  @Inject
  public AsyncGuard(@Delegate @Any Event<T> delegate, OutboxExtension extension) {
    this.delegate = delegate;
    this.extension = extension;
  }

  @Override
  public void fire(T event) {
    delegate.fire(event);
  }

  @Override
  public <U extends T> CompletionStage<U> fireAsync(U event) {
    extension.fired().refuseAsync(event);
    return delegate.fireAsync(event);
  }

  @Override
  public <U extends T> CompletionStage<U> fireAsync(U event, NotificationOptions options) {
    extension.fired().refuseAsync(event);
    return delegate.fireAsync(event, options);
  }

  @Override
  public Event<T> select(Annotation... qualifiers) {
    return new AsyncGuard<>(delegate.select(qualifiers), extension);
  }

  @Override
  public <U extends T> Event<U> select(Class<U> subtype, Annotation... qualifiers) {
    return new AsyncGuard<>(delegate.select(subtype, qualifiers), extension);
  }

  @Override
  public <U extends T> Event<U> select(TypeLiteral<U> subtype, Annotation... qualifiers) {
    return new AsyncGuard<>(delegate.select(subtype, qualifiers), extension);
  }
}
