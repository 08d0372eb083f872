package io.outboxee.cdi.internal;

import static java.util.Objects.requireNonNull;

import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.node.DurableMethods;
import io.outboxee.spi.runtime.DurableMethod;
import jakarta.enterprise.event.ObserverException;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import jakarta.enterprise.inject.spi.ProcessObserverMethod;
import jakarta.enterprise.inject.spi.ProcessSyntheticObserverMethod;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Takes durable observers away from the container, so that only the engine notifies them. */
final class DurableObservers {

  private final Queue<DurableObserver> declared = new ConcurrentLinkedQueue<>();
  private final Map<Site, ObserverMethod<?>> observers = new ConcurrentHashMap<>();
  private final Queue<String> strays = new ConcurrentLinkedQueue<>();

  @SuppressWarnings("ThreadLocalUsage") // There is one instance for each application.
  private final ThreadLocal<Delivery> current = new ThreadLocal<>();

  void noteBean(Bean<?> bean, AnnotatedType<?> type, boolean sessionBean) {
    for (AnnotatedMethod<?> method : type.getMethods()) {
      if (method.isAnnotationPresent(Durable.class) && !method.getJavaMember().isSynthetic()) {
        declared.add(new DurableObserver(bean, type, method, sessionBean));
      }
    }
  }

  <T> void guardCreation(ProcessInjectionTarget<T> discovery) {
    if (discovery.getAnnotatedType().getMethods().stream()
        .anyMatch(method -> method.isAnnotationPresent(Durable.class))) {
      discovery.setInjectionTarget(
          new LoudCreation<>(discovery.getInjectionTarget(), () -> current.get() != null));
    }
  }

  void noteInjection(InjectionPoint point) {
    if (point.getType() == Delivery.class
        && !(point.getMember() instanceof Method method
            && (method.isAnnotationPresent(Durable.class)
                || DurableMethods.lacksDurable(method)))) {
      stray(point.getMember(), "Delivery is injected. Make it a parameter of a @Durable method.");
    }
  }

  void takeOver(ProcessObserverMethod<?, ?> discovery) {
    if (discovery instanceof ProcessSyntheticObserverMethod) {
      return;
    }
    ObserverMethod<?> observer = discovery.getObserverMethod();
    Method method = discovery.getAnnotatedMethod().getJavaMember();
    if (discovery.getAnnotatedMethod().isAnnotationPresent(Durable.class)) {
      observers.put(new Site(observer.getBeanClass(), method), observer);
      discovery.veto();
    } else if (DurableMethods.lacksDurable(method)) {
      stray(method, DurableMethods.LACKS_DURABLE);
    }
  }

  private void stray(Member member, String mistake) {
    strays.add(
        "%s.%s: %s".formatted(member.getDeclaringClass().getName(), member.getName(), mistake));
  }

  /** Reports every mistake that takes a container to see, and returns the methods. */
  List<DurableMethod> check(BeanManager manager, Consumer<String> problems) {
    strays.forEach(problems);
    List<DurableMethod> methods = new ArrayList<>();
    for (DurableObserver durable : declared) {
      ObserverMethod<?> observer = observers.get(new Site(durable.beanClass(), durable.member()));
      if (observer != null) {
        durable.mistakes(observer).forEach(problems);
        methods.add(
            durable.toMethod(
                observer,
                (event, delivery) -> {
                  durable.requireContext(manager);
                  notify(observer, event, delivery);
                }));
      } else if (!durable.isOverridden()) {
        problems.accept(durable + ": It is no observer. Put @Observes on its event parameter.");
      }
    }
    return methods;
  }

  /** The delivery that this thread is making. */
  Delivery currentDelivery() {
    return requireNonNull(current.get(), "Only a @Durable method has a Delivery");
  }

  @SuppressWarnings("unchecked") // The router passes only what the method observes.
  private void notify(ObserverMethod<?> observer, Object event, Delivery delivery)
      throws Exception {
    current.set(delivery);
    try {
      ((ObserverMethod<Object>) observer).notify(event);
    } catch (ObserverException wrapper) {
      throw wrapper.getCause() instanceof Exception checked ? checked : wrapper;
    } finally {
      current.remove();
    }
  }

  private record Site(Class<?> beanClass, Method method) {}
}
