package io.outboxee.relay.internal.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.cdi.support.Jndi;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StoredEvent;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What this application calls itself in the events that it sends. */
final class Source {

  private static final String KEY = "outbox.source";

  private final Set<String> relayed = new HashSet<>();
  private volatile String name;

  Source(Settings settings, List<Section> relays, List<Section> inbound) {
    name = settings.value(KEY, "", "a URI of up to 255 characters, such as /shop", Source::uri);
    relays.forEach(relay -> relayed.addAll(relay.options().destinations().keySet()));
    // Two applications may well have one name, and each would then skip the events of the other.
    if (settings.text(KEY).isEmpty()
        && inbound.stream()
            .anyMatch(
                each -> !Collections.disjoint(relayed, each.options().destinations().keySet()))) {
      settings.refuse(
          KEY
              + " is not set, but a topic is both relayed and received. Set it to a name that only"
              + " this application has, such as /shop, so that it knows its own events.");
    }
  }

  /** Takes the application's name, if it needs one and none is set. */
  void start() {
    if (name.isEmpty() && !relayed.isEmpty()) {
      String application = Jndi.lookUp(String.class, "Set " + KEY + ".", "java:app/AppName");
      name = "/" + URLEncoder.encode(application, UTF_8);
    }
  }

  String name() {
    return name;
  }

  /** Whether an event is one that this application has relayed, and so has delivered already. */
  boolean isOwn(String source, String topic) {
    return relayed.contains(topic) && source.equals(name);
  }

  private static String uri(String text) {
    if (text.length() > StoredEvent.MAX_NAME) {
      throw new IllegalArgumentException(text);
    }
    return URI.create(text).toString();
  }
}
