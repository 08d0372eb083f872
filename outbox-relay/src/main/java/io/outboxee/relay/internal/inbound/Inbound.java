package io.outboxee.relay.internal.inbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.PermanentFailure;
import io.outboxee.Subscription;
import io.outboxee.relay.Options;
import io.outboxee.relay.internal.format.CloudEvent;
import io.outboxee.relay.internal.format.CloudEvents;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.Inbox;
import io.outboxee.spi.KeptMessage;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import io.outboxee.support.text.Digests;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One inbound route: decides what it accepts, and stores that. A message that it refuses can be
 * kept, as an event of its own that the consumer {@code inbound.<name>} reads again and makes dead.
 * So an operator sees it, and can retry it after a deployment. Safe on any thread.
 */
public final class Inbound {

  private static final Logger LOG = System.getLogger(Inbound.class.getName());

  /** Room for an event's attributes beside its payload, with every character of them escaped. */
  private static final int ENVELOPE = 128 << 10;

  private final String name;
  private final Options options;
  private final List<String> types;
  private final boolean skipsUnknown;
  private final BiPredicate<String, String> isOwn;
  private final CleanThread ownThreads;
  private volatile @Nullable Inbox inbox;

  /** The predicate tells by source and topic whether this application has sent an event itself. */
  public Inbound(
      String name, Options options, BiPredicate<String, String> isOwn, CleanThread ownThreads) {
    this.ownThreads = ownThreads;
    this.name = name;
    this.options = options;
    this.types = options.settings().names(options.prefix() + "types");
    this.skipsUnknown = options.flag("skip-unknown-types");
    this.isOwn = isOwn;
  }

  /** The consumer of the messages that were kept. */
  public Plugin.Consumer consumer() {
    return new Plugin.Consumer(
        Subscription.json(toString()).topics(keptTopic()), false, kept -> retry(kept.get(0)));
  }

  /** Lets it store. */
  public void start(Inbox inbox) {
    this.inbox = inbox;
    for (String type : types) {
      if (inbox.classOf(type).isEmpty()) {
        LOG.log(
            Level.WARNING,
            this + " takes the type '" + type + "', which no event class has. Is it misspelt?");
      }
    }
  }

  /** The most bytes that a message may have. */
  public int limit() {
    return inbox().maxPayload() + ENVELOPE;
  }

  /**
   * Stores all events of a message or none, for a sender that keeps what is refused.
   *
   * @throws Refusal with the reason
   */
  public void storeOrRefuse(Incoming message) throws Exception {
    storeOrRefuse(message, CleanThread.PLAIN);
  }

  private void storeOrRefuse(Incoming message, CleanThread thread) throws Exception {
    List<Incoming> parts = message.within(limit()).events();
    List<Staged> events = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      try {
        read(parts.get(i), thread).ifPresent(events::add);
      } catch (Refusal refusal) {
        throw parts.size() == 1
            ? refusal
            : new Refusal(
                "Event %d of the batch is refused, so none is stored. %s"
                    .formatted(i + 1, refusal.getMessage()));
      }
    }
    inbox().store(events);
  }

  /** Stores the events of a request in one transaction, and keeps those that it refuses. */
  public void storeOrKeep(Incoming request) throws Exception {
    storeOrKeep(List.of(request), CleanThread.PLAIN);
  }

  /** The same for a broker's messages, on a thread of the library. */
  void storeOrKeep(List<Incoming> messages) throws Exception {
    storeOrKeep(messages, ownThreads);
  }

  private void storeOrKeep(List<Incoming> messages, CleanThread thread) throws Exception {
    List<Staged> events = new ArrayList<>();
    for (Incoming each : messages) {
      for (Incoming message : each.within(limit()).events()) {
        try {
          read(message, thread).ifPresent(events::add);
        } catch (Refusal refused) {
          events.add(kept(message));
        }
      }
    }
    inbox().store(events);
  }

  @Override
  public String toString() {
    return "inbound." + name;
  }

  private void retry(String kept) throws Exception {
    Incoming message = Incoming.fromJson(kept);
    if (message.events().size() > 1) {
      storeOrKeep(List.of(message));
      return;
    }
    try {
      storeOrRefuse(message, ownThreads);
    } catch (Refusal refusal) {
      throw new PermanentFailure("Refused " + message + ". " + refusal.getMessage());
    }
  }

  /**
   * Reading runs the application's constructors and adapters. What they leave on a thread of the
   * library is cleared away. A request's thread, with any transaction on it, is the container's.
   */
  private Optional<Staged> read(Incoming message, CleanThread thread) throws Exception {
    try {
      return thread.tidyAfter(() -> read(message));
    } catch (CleanThread.TransactionLeftOpen e) {
      throw new Refusal("The event's class cannot be used to read it. " + e.getMessage());
    }
  }

  /** Empty for one that is skipped. */
  private Optional<Staged> read(Incoming message) throws Refusal {
    if (!message.whole()) {
      throw new Refusal(
          "The message was over the limit of outbox.max-payload and 128 KiB, which is now %s bytes."
              .formatted(limit()));
    }
    if (message.batch().isPresent()) {
      throw new Refusal(
          "The batch has an element that is no JSON object, or too many. The limit is %s events."
              .formatted(Incoming.MAX_BATCH));
    }
    try {
      CloudEvent event = CloudEvent.read(message.attributes(), message.body()).checked();
      return accept(event, message.topic());
    } catch (IllegalArgumentException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      throw new Refusal("Reading the event ended in " + e.getClass().getName() + ".");
    }
  }

  private Optional<Staged> accept(CloudEvent event, String arrivedOn) {
    String topic = topicOf(event, arrivedOn);
    String type = event.get("type");
    boolean listed = types.isEmpty() || types.contains(type);
    // A listed type is wanted even if this version has no class for it yet.
    boolean wanted = types.isEmpty() ? inbox().classOf(type).isPresent() : listed;
    if (isOwn.test(event.get("source"), topic) || (skipsUnknown && !wanted)) {
      return Optional.empty();
    }
    if (!takes(topic)) {
      throw new IllegalArgumentException(
          "The event's topic, which its attribute %s names, is not one of %stopics."
              .formatted(CloudEvents.TOPIC, options.prefix()));
    }
    if (!listed) {
      throw new IllegalArgumentException("The type is not one of " + options.prefix() + "types.");
    }
    Content content = Content.of(event, inbox());
    return Optional.of(
        inbox()
            .accept(
                new Inbox.Received(
                    event.get("source"),
                    event.get("id"),
                    type,
                    topic,
                    content.key(),
                    CloudEvents.headers(event.attributes()),
                    content.json())));
  }

  /** The one that its destination stands for, or that it names, or else the only one there is. */
  private String topicOf(CloudEvent event, String arrivedOn) {
    Set<String> topics = options.destinations().keySet();
    String only = topics.size() == 1 ? topics.iterator().next() : "";
    return arrivedOn.isEmpty()
        ? event.attributes().getOrDefault(CloudEvents.TOPIC, only)
        : arrivedOn;
  }

  private Staged kept(Incoming message) {
    String json = message.toJson();
    String id = Digests.hex(name + "\0" + json);
    return new Staged(
        new StoredEvent(
            id,
            KeptMessage.KIND,
            keptTopic(),
            null,
            StoredEvent.hash(id),
            Map.of(),
            json.getBytes(UTF_8)),
        null,
        true);
  }

  boolean takes(String topic) {
    return options.destinations().containsKey(topic);
  }

  String keptTopic() {
    return "outbox." + this;
  }

  private Inbox inbox() {
    Inbox started = inbox;
    if (started == null) {
      throw new IllegalStateException("The application has not started yet.");
    }
    return started;
  }
}
