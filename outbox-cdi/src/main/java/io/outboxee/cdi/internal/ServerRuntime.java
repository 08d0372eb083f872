package io.outboxee.cdi.internal;

import io.outboxee.cdi.internal.telemetry.Telemetry;
import io.outboxee.cdi.internal.telemetry.TelemetrySettings;
import io.outboxee.node.Node;
import io.outboxee.spi.Settings;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StreamMonitor;
import io.outboxee.spi.runtime.Beans;
import io.outboxee.spi.runtime.Discovery;
import io.outboxee.spi.runtime.Monitor;
import io.outboxee.spi.runtime.OutboxRuntime;
import io.outboxee.spi.runtime.Scheduler;
import io.outboxee.spi.store.Store;
import io.outboxee.support.Once;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Runs the node of one deployment on the threads of an application server, with the telemetry that
 * the server has. Safe on any thread.
 */
final class ServerRuntime implements OutboxRuntime {

  private static final Logger LOG = System.getLogger(ServerRuntime.class.getName());

  private final BeanManager manager;
  private final Contributions contributions;
  private final Settings settings;
  private final Discovery discovery;
  private final Threads threads;
  private final Once<Telemetry> telemetry;
  private final Node node;

  /** Reports the application's mistakes to the settings. */
  ServerRuntime(
      BeanManager manager, Contributions contributions, Settings settings, Discovery discovery) {
    this.manager = manager;
    this.contributions = contributions;
    this.settings = settings;
    this.discovery = discovery;
    threads = new Threads(settings.text("outbox.executor").orElse(null));
    TelemetrySettings telemetrySettings = TelemetrySettings.read(settings);
    telemetry = new Once<>(() -> new Telemetry(telemetrySettings, manager));
    String processAndHost = ManagementFactory.getRuntimeMXBean().getName();
    node = new Node(processAndHost, this);
  }

  Node node() {
    return node;
  }

  StreamMonitor streamMonitor() {
    return telemetry.get().streams();
  }

  /** Lets consumers run, in this context. What it throws fails the deployment. */
  void start(Executor context) {
    try {
      threads.openWorkers(context);
      node.start(threads, context);
      telemetry.get().start(node.admin(), scheduler(), context);
    } catch (RuntimeException e) {
      stop();
      throw e;
    }
    settings.warnOfUnread();
    LOG.log(Level.INFO, "Outbox EE started on %s. Telemetry: %s".formatted(node, telemetry.get()));
  }

  void stop() {
    boolean wasRunning = node.stop();
    telemetry.ifMade().ifPresent(Telemetry::stop);
    if (wasRunning) {
      joinThreads();
    }
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public Discovery discovery() {
    return discovery;
  }

  @Override
  public Beans beans() {
    return new ContributedBeans(contributions, manager);
  }

  @Override
  public Store store() {
    return contributions.one(Store.class, manager).orElseThrow();
  }

  @Override
  public Scheduler scheduler() {
    return threads.scheduler(manager);
  }

  @Override
  public Monitor monitor() {
    return telemetry.get().engine();
  }

  @Override
  public Consumer<Staged> monitored(Consumer<Staged> stage) {
    return telemetry.get().around(stage);
  }

  private void joinThreads() {
    try {
      List<String> left = threads.join();
      if (!left.isEmpty()) {
        LOG.log(Level.WARNING, "A consumer ignores interruption, and still runs on " + left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
