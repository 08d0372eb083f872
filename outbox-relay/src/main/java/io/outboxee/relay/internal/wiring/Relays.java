package io.outboxee.relay.internal.wiring;

import static java.util.Objects.requireNonNull;

import io.outboxee.relay.Options;
import io.outboxee.relay.Target;
import io.outboxee.relay.TargetType;
import io.outboxee.relay.internal.http.DaprTarget;
import io.outboxee.relay.internal.http.Routes;
import io.outboxee.relay.internal.http.WebhookTarget;
import io.outboxee.relay.internal.inbound.Feed;
import io.outboxee.relay.internal.inbound.Inbound;
import io.outboxee.relay.internal.inbound.KeptMessages;
import io.outboxee.relay.internal.inbound.Listener;
import io.outboxee.relay.internal.jms.JmsFeed;
import io.outboxee.relay.internal.jms.JmsTarget;
import io.outboxee.relay.internal.kafka.KafkaFeed;
import io.outboxee.relay.internal.kafka.KafkaTarget;
import io.outboxee.relay.internal.outbound.Relay;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Settings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The relays and inbound routes that the settings ask for. */
public final class Relays implements Plugin {

  private static final Logger LOG = System.getLogger(Relays.class.getName());
  private static final List<String> BUILT_IN = List.of("kafka", "jms", "dapr", "webhook");

  private final Map<String, TargetType> added = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Target> targets = new ArrayList<>();
  private final List<Inbound> inbounds = new ArrayList<>();
  private final List<Listener> listeners = new ArrayList<>();
  private final Routes routes = new Routes();
  private final boolean inWar;
  private final CleanThread clean;
  private @Nullable Source source;

  /**
   * With the application's own types of target, which win over those built in.
   *
   * @param inWar false if this jar is where the server finds no servlet
   */
  public Relays(Iterable<TargetType> types, boolean inWar, CleanThread clean) {
    this.clean = clean;
    this.inWar = inWar;
    types.forEach(type -> added.put(type.name(), type));
  }

  /** The routes over HTTP. */
  public Routes routes() {
    return routes;
  }

  @Override
  public synchronized List<Plugin.Consumer> configure(Settings settings) {
    List<Section> outgoing = Section.under("outbox.relay.", settings);
    List<Section> incoming = Section.under("outbox.inbound.", settings);
    Source own = new Source(settings, outgoing, incoming);
    source = own;
    List<Plugin.Consumer> consumers = new ArrayList<>();
    for (Section section : outgoing) {
      withClient(
          section,
          () ->
              target(section)
                  .ifPresent(
                      target -> {
                        targets.add(target);
                        consumers.add(
                            new Relay(section.name(), section.options(), target, own::name, clean)
                                .consumer());
                      }));
    }
    for (Section section : incoming) {
      var inbound = new Inbound(section.name(), section.options(), own::isOwn, clean);
      inbounds.add(inbound);
      consumers.add(inbound.consumer());
      withClient(section, () -> connect(section, inbound));
    }
    if (!inWar && !routes.isEmpty()) {
      settings.refuse(
          "outbox-relay is outside the WAR, so it cannot receive over HTTP. Move it to WEB-INF/lib.");
    }
    if (!settings.flag("outbox.workers.enabled", true)) {
      listeners.clear();
    }
    return consumers;
  }

  @Override
  public synchronized void start(Inbox inbox, ThreadFactory threads, Executor context) {
    requireNonNull(source).start();
    targets.forEach(Target::start);
    inbounds.forEach(inbound -> inbound.start(inbox));
    listeners.forEach(listener -> listener.start(threads, context));
  }

  @Override
  public synchronized Optional<KeptMessage.Reader> keptMessages(Inbox inbox) {
    return Optional.of(new KeptMessages(inbox, inbounds));
  }

  @Override
  public synchronized void stop() {
    Listener.stop(listeners);
    for (Target target : targets) {
      try {
        target.close();
      } catch (RuntimeException e) {
        LOG.log(Level.WARNING, "A relay's target did not close cleanly.", e);
      }
    }
  }

  private Optional<Target> target(Section section) {
    Options options = section.options();
    TargetType type = added.get(section.type());
    if (type != null) {
      return Optional.of(type.create(options));
    }
    return switch (section.type()) {
      case "kafka" -> Optional.of(new KafkaTarget(options));
      case "jms" -> Optional.of(new JmsTarget(options));
      case "dapr" -> Optional.of(new DaprTarget(options));
      case "webhook" -> Optional.of(new WebhookTarget(options));
      default -> {
        refuseType(section, added.keySet());
        yield Optional.empty();
      }
    };
  }

  private void connect(Section section, Inbound inbound) {
    Options options = section.options();
    switch (section.type()) {
      case "kafka" -> listen(inbound, KafkaFeed.sources(options));
      case "jms" -> listen(inbound, JmsFeed.sources(options));
      case "dapr" -> routes.addDapr(section.name(), inbound, options);
      case "webhook" -> routes.addWebhook(section.name(), inbound, options);
      default -> refuseType(section, List.of());
    }
  }

  private void listen(Inbound inbound, List<Feed.Source> sources) {
    sources.forEach(each -> listeners.add(new Listener(inbound, each)));
  }

  private static void refuseType(Section section, Collection<String> more) {
    List<String> known = Stream.concat(BUILT_IN.stream(), more.stream()).distinct().toList();
    section
        .options()
        .refuse("type", "is '%s'. Set it to one of %s.".formatted(section.type(), known));
  }

  private static void withClient(Section section, Runnable wiring) {
    try {
      wiring.run();
    } catch (NoClassDefFoundError e) {
      String remedy =
          switch (section.type()) {
            case "kafka" -> "Add org.apache.kafka:kafka-clients beside outbox-relay.";
            case "jms" -> "Enable Jakarta Messaging in the server.";
            default -> "Add its client to the application.";
          };
      section.options().refuse("type", "needs the missing class " + e.getMessage() + ". " + remedy);
    }
  }
}
