package io.outboxee.sse.internal.web;

import io.outboxee.spi.CleanThread;
import io.outboxee.spi.EventLog;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StreamMonitor;
import io.outboxee.spi.StreamStatus;
import io.outboxee.sse.Streams;
import io.outboxee.sse.internal.hub.ElasticThreads;
import io.outboxee.sse.internal.hub.Hub;
import io.outboxee.sse.internal.hub.HubSettings;
import io.outboxee.sse.internal.hub.Item;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.enterprise.event.Shutdown;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** Starts the hub with the application, and stops it. */
@ApplicationScoped
public class Wiring {

  @Inject EventLog log;
  @Inject Settings settings;
  @Inject PayloadFormat format;
  @Inject StreamMonitor monitor;
  @Inject CleanThread clean;
  @Inject RevocationWriter revocations;
  @Inject BeanManager manager;

  @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
  ManagedThreadFactory threadFactory;

  private volatile @Nullable Running running;

  record Running(Hub hub, ElasticThreads threads, Access access, Logins logins, CleanCalls calls) {}

  /** Whichever comes first starts it: the application's start, or a use during that. */
  Running running() {
    Running known = running;
    return known != null ? known : startOnce();
  }

  private synchronized Running startOnce() {
    if (running == null) {
      var hubSettings = HubSettings.read(settings);
      var access = Access.read(settings);
      settings.check();
      var threads = new ElasticThreads(threadFactory, hubSettings.maxWriters());
      var calls = new CleanCalls(clean, threads, manager);
      var hub =
          new Hub(log, hubSettings, threads, calls::turn, Item.JsonReader.of(format), monitor);
      hub.start();
      access.publicTopics().forEach(monitor::knownTopic);
      running =
          new Running(
              hub, threads, access, new Logins(hub, hubSettings, threads, revocations), calls);
    }
    return running;
  }

  void start(@Observes Startup startup) {
    running();
  }

  synchronized void stop(@Observes(notifyObserver = Reception.IF_EXISTS) Shutdown shutdown)
      throws InterruptedException {
    if (running != null) {
      running.hub.stop();
      running.threads.stop();
    }
  }

  @Produces
  @ApplicationScoped
  Streams streams(HttpServletRequest http) {
    Running parts = running();
    return new HubStreams(parts.hub, parts.logins, parts.calls, log, format, http);
  }

  @Produces
  @ApplicationScoped
  StreamStatus status() {
    return running().hub;
  }
}
