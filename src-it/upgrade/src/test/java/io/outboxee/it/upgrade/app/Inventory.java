package io.outboxee.it.upgrade.app;

import io.outboxee.EventPage;
import io.outboxee.EventReport;
import io.outboxee.EventReport.Handling;
import io.outboxee.EventReport.State;
import io.outboxee.EventSearch;
import io.outboxee.EventSummary;
import io.outboxee.OutboxAdmin;
import io.outboxee.Schemas;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** What an operator can see that does not change unless an operator acts, one fact to a line. */
@Path("inventory")
@ApplicationScoped
public class Inventory {
  /** The key of an event that is delayed for longer than any test runs. */
  public static final String FAR_OFF = "far off";

  private static final int LIMIT = 1000;

  @Inject OutboxAdmin admin;
  @Inject Schemas schemas;

  /** The facts. Each begins with a word for its kind. */
  @POST
  @Produces(MediaType.APPLICATION_JSON)
  public List<String> take() {
    List<String> facts = new ArrayList<>();
    for (EventSummary event : admin.find(EventSearch.all(), LIMIT).events()) {
      admin.event(event.position()).ifPresent(report -> facts.addAll(factsOf(report)));
    }
    EventPage farOff = admin.find(EventSearch.all().key(FAR_OFF), LIMIT);
    farOff.delayed().forEach(event -> facts.add(fact("delayed", identity(event), event.dueAt())));
    admin.status().forEach(it -> facts.add(fact(it.paused() ? "paused" : "running", it.name())));
    for (Schemas.Version it : schemas.versions(Consumers.ORDERS, ShopEvent.Text.TYPE)) {
      facts.add(fact("schema", it.number(), it.json(), it.addedAt()));
    }
    return facts;
  }

  private static List<String> factsOf(EventReport report) {
    EventSummary event = report.event();
    List<String> facts = new ArrayList<>();
    facts.add(
        fact(
            event.erased() ? "erased" : "logged",
            identity(event),
            new TreeMap<>(report.headers()),
            report.json().hashCode()));
    for (Handling it : report.consumers()) {
      if (it.state() == State.DEAD) {
        facts.add(fact("dead", it.consumer(), event.id(), it.attempts(), it.error()));
      } else if (it.state() == State.RETRYING && isFarOff(it.dueAt())) {
        facts.add(
            fact("postponed", it.consumer(), event.id(), it.attempts(), it.dueAt(), it.error()));
      }
    }
    return facts;
  }

  private static boolean isFarOff(Instant time) {
    return time != null && time.isAfter(Instant.now().plus(Duration.ofMinutes(30)));
  }

  private static String identity(EventSummary event) {
    return fact(event.id(), event.type(), event.topic(), event.key(), event.publishedAt());
  }

  private static String fact(String kind, Object... details) {
    return kind + " " + Arrays.toString(details);
  }
}
