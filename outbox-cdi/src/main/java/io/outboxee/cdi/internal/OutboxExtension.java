package io.outboxee.cdi.internal;

import io.outboxee.Delivery;
import io.outboxee.EventType;
import io.outboxee.Outbox;
import io.outboxee.OutboxAdmin;
import io.outboxee.Subscriptions;
import io.outboxee.cdi.internal.telemetry.Telemetry;
import io.outboxee.node.Node;
import io.outboxee.spi.Application;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.EventLog;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StreamMonitor;
import io.outboxee.spi.runtime.Discovery;
import io.outboxee.spi.runtime.DurableMethod;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.support.Once;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.ProcessInjectionPoint;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.enterprise.inject.spi.ProcessObserverMethod;
import jakarta.enterprise.inject.spi.ProcessSessionBean;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds an application's events and consumers, refuses what cannot be honoured, and adds the
 * library's beans. The container may call the discovery methods from several threads.
 */
public class OutboxExtension implements Extension {

  static {
    Platform.require(OutboxExtension.class.getClassLoader());
  }

  private static final Pattern OWN_CLASS =
      Pattern.compile("io\\.outboxee\\.(cdi|internal|node|spi|support)\\.");

  private final Modules modules = new Modules();
  private final Placement placement = new Placement();
  private final DurableObservers observers = new DurableObservers();
  private final Contributions contributions = new Contributions();
  private final Refusals refusals = new Refusals();
  private final Set<Class<?>> eventTypes = ConcurrentHashMap.newKeySet();
  private final Once<Outbox> outbox =
      new Once<>(() -> new ContainerOutbox(node().outbox(), refusals));
  private volatile @Nullable ServerRuntime runtime;
  private volatile @Nullable FiredEvents fired;

  void addDecorator(@Observes BeforeBeanDiscovery discovery) {
    discovery
        .addAnnotatedType(AsyncGuard.class, AsyncGuard.class.getName())
        .add(Dependent.Literal.INSTANCE);
  }

  void noteType(@Observes ProcessAnnotatedType<?> discovery, BeanManager manager) {
    AnnotatedType<?> type = discovery.getAnnotatedType();
    Class<?> javaClass = type.getJavaClass();
    modules.note(javaClass);
    placement.noteType(javaClass);
    if (javaClass.isAnnotationPresent(EventType.class)) {
      eventTypes.add(javaClass);
      if (type.getAnnotations().stream().noneMatch(it -> manager.isScope(it.annotationType()))) {
        discovery.veto();
      }
    } else if (OWN_CLASS.matcher(javaClass.getName()).lookingAt()
        && !type.isAnnotationPresent(Dependent.class)) {
      // Not what addDecorator added: the library was merged into an archive that is scanned.
      discovery.veto();
    }
  }

  void noteBean(@Observes ProcessBean<?> discovery) {
    contributions.note(discovery.getBean(), discovery.getAnnotated());

    if (discovery instanceof ProcessManagedBean<?> managed) {
      observers.noteBean(
          managed.getBean(),
          managed.getAnnotatedBeanClass(),
          discovery instanceof ProcessSessionBean);
    }
  }

  void noteInjection(@Observes ProcessInjectionPoint<?, ?> discovery) {
    observers.noteInjection(discovery.getInjectionPoint());
  }

  void noteObserver(@Observes ProcessObserverMethod<?, ?> discovery) {
    ObserverMethod<?> observer = discovery.getObserverMethod();
    if (observer.getObservedType() == Startup.class) {
      modules.noteStartup(observer.getBeanClass());
    }
    placement.noteObserver(observer.getBeanClass(), observer.getObservedType());
    observers.takeOver(discovery);
    ClosingObserver.watch(discovery, refusals);
  }

  void addBeans(@Observes AfterBeanDiscovery discovery, BeanManager manager) {
    addBean(discovery, Outbox.class, ApplicationScoped.class, outbox::get);
    addBean(discovery, Subscriptions.class, ApplicationScoped.class, () -> node().subscriptions());
    addBean(discovery, OutboxAdmin.class, ApplicationScoped.class, () -> node().admin());
    addBean(discovery, EventLog.class, ApplicationScoped.class, () -> node().log());
    addBean(discovery, SchemaStore.class, ApplicationScoped.class, () -> node().schemas());
    addBean(discovery, Settings.class, Singleton.class, () -> runtime().settings());
    addBean(discovery, PayloadFormat.class, Singleton.class, () -> node().format());
    addBean(discovery, StreamMonitor.class, Singleton.class, () -> runtime().streamMonitor());
    addBean(
        discovery,
        CleanThread.class,
        Dependent.class,
        () -> new ContainerThread(manager, Threads::currentContext));
    addBean(discovery, Application.class, Singleton.class, modules::application);
    addBean(discovery, Delivery.class, Dependent.class, observers::currentDelivery);
    Telemetry.addHealthCheck(discovery, () -> runtime != null && node().isPrepared());

    int first = Interceptor.Priority.PLATFORM_BEFORE;
    discovery.addObserverMethod(
        new Hook<>(OutboxExtension.class, Object.class, first, false, it -> fired().fire(it)));
    // For BeanManager.getEvent(), which has no decorator.
    discovery.addObserverMethod(
        new Hook<>(
            OutboxExtension.class, Object.class, first, true, it -> fired().refuseAsync(it)));

    // Each module of an EAR has its own Startup and Shutdown, which reach only its own observers.
    Set<Class<?>> awaited = modules.toAwait();
    Launch launch = new Launch(awaited, context -> runtime().start(context));
    for (Class<?> module : awaited) {
      discovery.addObserverMethod(Hook.last(module, Startup.class, () -> launch.started(module)));
      discovery.addObserverMethod(Hook.last(module, Shutdown.class, () -> runtime().stop()));
    }
  }

  <T> void guardCreation(@Observes ProcessInjectionTarget<T> discovery) {
    observers.guardCreation(discovery);
  }

  void validate(@Observes AfterDeploymentValidation validation, BeanManager manager) {
    Settings settings = ModuleSettings.read(modules.application());
    List<DurableMethod> methods = observers.check(manager, settings::refuse);
    placement.check(modules, settings::refuse);
    contributions.check(manager, settings::refuse);
    var discovery = new Discovery(methods, eventTypes, modules.application().loaders());
    var created = new ServerRuntime(manager, contributions, settings, discovery);
    runtime = created;
    fired = new FiredEvents(created.node()::observes, outbox::get, refusals);
    List<String> problems = settings.takeProblems();
    if (!problems.isEmpty()) {
      validation.addDeploymentProblem(
          new DeploymentException(
              "Outbox EE cannot deploy this application:\n - " + String.join("\n - ", problems)));
    }
  }

  /** A deployment that fails after the engine has started gets no Shutdown. */
  void stop(@Observes @Priority(0) BeforeShutdown shutdown) {
    Optional.ofNullable(runtime).ifPresent(ServerRuntime::stop);
  }

  Optional<String> unseenAmong(Set<Class<?>> consumers) {
    return placement.unseenAmong(consumers);
  }

  /** Until the deployment is validated nothing is known of consumers, and nothing can be stored. */
  FiredEvents fired() {
    FiredEvents known = fired;
    return known != null ? known : new FiredEvents(type -> false, outbox::get, refusals);
  }

  private Node node() {
    return runtime().node();
  }

  private ServerRuntime runtime() {
    ServerRuntime known = runtime;
    if (known == null) {
      throw new IllegalStateException(
          "The outbox was used while the application is being deployed. Wait for Startup.");
    }
    return known;
  }

  private static <T> void addBean(
      AfterBeanDiscovery discovery,
      Class<T> type,
      Class<? extends Annotation> scope,
      Supplier<T> instance) {
    discovery
        .<T>addBean()
        .id(type.getName())
        .types(type, Object.class)
        .scope(scope)
        .createWith(context -> instance.get());
  }
}
