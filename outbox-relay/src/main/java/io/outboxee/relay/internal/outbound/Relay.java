package io.outboxee.relay.internal.outbound;

import static java.util.Objects.requireNonNull;

import io.outboxee.Batch;
import io.outboxee.Delivery;
import io.outboxee.Subscription;
import io.outboxee.relay.Message;
import io.outboxee.relay.Options;
import io.outboxee.relay.Target;
import io.outboxee.relay.internal.format.CloudEvents;
import io.outboxee.spi.CleanThread;
import io.outboxee.spi.Plugin;
import io.outboxee.spi.StoredEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A consumer that hands events to a target. A batch goes out in rounds, each with the next event of
 * every key, so no event is sent before the one ahead of it has been acknowledged.
 */
public final class Relay {

  private final String name;
  private final Map<String, String> destinations;
  private final boolean forwards;
  private final Target target;
  private final Supplier<String> source;
  private final CleanThread thread;
  private final Acknowledged acknowledged = new Acknowledged();

  /** The source is asked for only once the application has started. */
  public Relay(
      String name, Options options, Target target, Supplier<String> source, CleanThread thread) {
    this.thread = thread;
    this.name = name;
    this.destinations = options.destinations();
    this.forwards = options.flag("forward");
    this.target = target;
    this.source = source;
  }

  /** The consumer {@code relay.<name>}. */
  public Plugin.Consumer consumer() {
    return new Plugin.Consumer(
        Subscription.json("relay." + name).topics(destinations.keySet().toArray(String[]::new)),
        target.takesBatches(),
        this::send);
  }

  private void send(Batch<String> events) throws Exception {
    List<Delivery> done = new ArrayList<>();
    List<Round> rounds = new ArrayList<>();
    Map<String, Integer> eventsByKey = new HashMap<>();
    for (int i = 0; i < events.size(); i++) {
      Delivery event = events.delivery(i);
      if (acknowledged.take(event)) {
        done.add(event);
      } else if (forwards || !event.headers().containsKey(StoredEvent.SOURCE)) {
        String key = event.key();
        int index = key == null ? 0 : eventsByKey.merge(key, 1, Integer::sum) - 1;
        if (index == rounds.size()) {
          rounds.add(new Round(new ArrayList<>(), new ArrayList<>()));
        }
        rounds.get(index).events().add(event);
        rounds.get(index).messages().add(message(event, events.get(i)));
      }
    }
    try {
      for (Round round : rounds) {
        // A round is not done if what it wrote is in a transaction that the target left open.
        thread.tidyAfter(
            () -> {
              target.send(round.messages());
              return round;
            });
        done.addAll(round.events());
      }
    } catch (Exception e) {
      acknowledged.add(done);
      throw e;
    }
  }

  private Message message(Delivery event, String json) {
    return new Message(
        requireNonNull(destinations.get(event.topic())),
        CloudEvents.attributes(event, source.get()),
        json);
  }

  private record Round(List<Delivery> events, List<Message> messages) {}
}
