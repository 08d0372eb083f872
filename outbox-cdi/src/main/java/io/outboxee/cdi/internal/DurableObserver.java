package io.outboxee.cdi.internal;

import io.outboxee.ContextPropagator;
import io.outboxee.Durable;
import io.outboxee.Subscriptions;
import io.outboxee.node.Demarcation;
import io.outboxee.spi.runtime.DurableMethod;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.EventMetadata;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Singleton;
import jakarta.transaction.TransactionScoped;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** A bean's method with {@link Durable}, and the rules that it must keep. */
record DurableObserver(
    Bean<?> bean, AnnotatedType<?> type, AnnotatedMethod<?> method, boolean sessionBean) {

  private static final Set<Class<?>> SCOPES =
      Set.of(ApplicationScoped.class, RequestScoped.class, Dependent.class, Singleton.class);
  private static final List<Class<?>> FUTURES =
      List.of(Future.class, CompletionStage.class, Flow.Publisher.class);

  Class<?> beanClass() {
    return bean.getBeanClass();
  }

  Method member() {
    return method.getJavaMember();
  }

  DurableMethod toMethod(ObserverMethod<?> observer, Subscriptions.Handler<Object> code) {
    return new DurableMethod(
        beanClass(),
        member(),
        method.getAnnotation(Durable.class),
        observer.getObservedType(),
        demarcation() != Demarcation.NONE,
        code);
  }

  /** Whether the bean does not inherit it: a subclass has replaced it, or it is static. */
  boolean isOverridden() {
    return member().getDeclaringClass() != beanClass()
        && method.getParameters().stream().anyMatch(it -> it.isAnnotationPresent(Observes.class));
  }

  List<String> mistakes(ObserverMethod<?> observer) {
    Map<String, Boolean> rules = new LinkedHashMap<>();
    rules.put(
        "Qualifiers are not stored. Remove them, and choose events by type or with topics.",
        !Set.of(Any.Literal.INSTANCE).containsAll(observer.getObservedQualifiers()));
    rules.put(
        "IF_EXISTS would skip events. Remove it.", observer.getReception() == Reception.IF_EXISTS);
    rules.put(
        "A consumer runs after the commit, not %s. Remove 'during'."
            .formatted(observer.getTransactionPhase()),
        !EnumSet.of(TransactionPhase.IN_PROGRESS, TransactionPhase.AFTER_SUCCESS)
            .contains(observer.getTransactionPhase()));
    rules.put("Use @Observes, not @ObservesAsync: it runs on a worker anyway.", observer.isAsync());
    rules.put(
        "With @Asynchronous the event would count as finished too early. Remove it.",
        Stream.concat(method.getAnnotations().stream(), type.getAnnotations().stream())
            .anyMatch(it -> it.annotationType().getSimpleName().equals("Asynchronous")));
    rules.put(
        "It returns a future, which nothing waits for. Wait in the method, and return void.",
        FUTURES.stream().anyMatch(future -> future.isAssignableFrom(member().getReturnType())));
    rules.put(
        "REQUIRES_NEW would commit its writes apart from the receipt. Use REQUIRED.",
        demarcation() == Demarcation.REQUIRES_NEW);
    rules.put(
        "EventMetadata is not stored. Take a Delivery in its place.",
        List.of(member().getParameterTypes()).contains(EventMetadata.class));
    rules.put(
        "A worker has no @%s context. Make the bean @ApplicationScoped, @RequestScoped or @Dependent."
            .formatted(bean.getScope().getSimpleName()),
        !Modifier.isStatic(member().getModifiers()) && !hasScope());
    return rules.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(rule -> this + ": " + rule.getKey())
        .toList();
  }

  /** Throws if the bean's scope is not active, when the container would skip it without a word. */
  void requireContext(BeanManager manager) {
    if (!Modifier.isStatic(member().getModifiers())) {
      manager.getContext(bean.getScope());
    }
  }

  /** A scope of the application's own is trusted: a {@link ContextPropagator} can activate it. */
  private boolean hasScope() {
    Class<? extends Annotation> scope = bean.getScope();
    return SCOPES.contains(scope)
        || !scope.getName().startsWith("jakarta.")
        || (scope == TransactionScoped.class && demarcation() == Demarcation.JOINS);
  }

  private Demarcation demarcation() {
    List<Annotation> onDeclarer = List.of(member().getDeclaringClass().getAnnotations());
    return sessionBean
        ? Demarcation.ofSessionBean(method.getAnnotations(), type.getAnnotations(), onDeclarer)
        : Demarcation.of(method.getAnnotations(), type.getAnnotations(), onDeclarer);
  }

  @Override
  public String toString() {
    return DurableMethod.describe(beanClass(), member());
  }
}
