package io.outboxee.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The console as the person on call uses it. */
abstract class PageChecks {

  private static final String MARKUP = "<img src=x onerror=alert(1)>&amp;";

  private static Console console;

  private final Site site;

  PageChecks(Site site) {
    this.site = site;
    if (console == null) {
      console = new Console(site);
    }
  }

  @AfterEach
  void theBrowserHasNoComplaint() {
    assertThat(console.complaints()).isEmpty();
  }

  @AfterAll
  static void closeBrowser() {
    console.close();
    console = null;
  }

  @Test
  void anOperatorFindsTheCauseRetriesAllAndSeesTheBacklogDrainInOrder() {
    console.open(Site.OPERATOR, "");
    site.jam("receipts", "a,b,c", 20, Site.NOTE);
    console.expect(".verdict [data-key=receipts]", "has 3 dead events and 57 waiting");
    console.photograph("overview", "light");
    console.press(".verdict [data-key=receipts] a", "See why");
    console.expect(".cause h3", "The mail server refused order …");
    console.press("summary", "Stack trace");
    console.expect("details[open] pre", "Caused by: java.net.ConnectException");
    console.press("summary", "3 events");
    console.expect(".cause tbody", "shop.order-placed");
    console.photograph("consumer", "dark");

    site.control("mend", "receipts");
    console.press("button", "Retry all");
    console.expect("#toast", "Retrying 3 events of receipts");
    console.expect("h1 .badge", "Flowing");
    console.expect(".facts", "Pending0Running0Held0Retrying0Dead0Delivered60");
    for (String customer : List.of("a", "b", "c")) {
      assertThat(site.seen("receipts"))
          .filteredOn(order -> order.startsWith(customer))
          .isEqualTo(IntStream.rangeClosed(1, 20).mapToObj(number -> customer + number).toList());
    }
  }

  @Test
  void keysPayloadsAndErrorsStayTextAndNothingIsDestroyedUnasked() {
    site.jam("marked", MARKUP, 3, MARKUP);
    console.open(Site.OPERATOR, "search");
    console.tabTo("input[name=key]", "");
    console.type(MARKUP, Keys.ENTER);
    console.expect(".page[data-key*='key='] .bar", "3 eventsErase…");
    console.photograph("search", "light");
    console.press("tbody tr:last-child td:first-child a", "");
    for (String part :
        List.of(".facts a", "[aria-label=Payload]", "h2 + .facts", "[data-key=error]")) {
      console.expect(part, MARKUP);
    }
    console.expect("[data-key=behind] summary", "2 events held behind it");
    assertThat(console.script("return document.querySelector('main img')")).isNull();
    console.photograph("event", "light");

    console.press("button", "Discard…");
    console.expect("dialog", "Discard 1 event?");
    console.photograph("question", "dark");
    console.type(Keys.ENTER);
    console.press(".facts a", MARKUP);
    console.press("button", "Erase…");
    console.press("dialog button", "Erase");
    console.expect("#toast", "Erased 3 events");
    console.expect("tbody .badge", "Erased|Erased|Erased");
    assertThat(site.server().log()).doesNotContain("of consumer 'marked'");
  }

  @Test
  void aLongCallAndTheEventsBehindItAreNotShownAsFailures() {
    site.stall("exports", 3);
    console.open(Site.OPERATOR, "");
    console.expect("tr[data-key=exports] .badge", "Running");
    assertThat(console.text(".verdict")).doesNotContain("exports");
    console.photograph("running-overview", "light");
    console.open(Site.OPERATOR, "consumers/exports");
    console.expect(".facts", "Pending0Running1Held2Retrying0Dead0");
    assertThat(console.text(".cause")).isEmpty();
    console.photograph("running-consumer", "light");

    console.open(Site.OPERATOR, "search?topic=exports");
    console.press("tbody tr:last-child td:first-child a", "");
    console.expect(".cause .badge", "Running");
    assertThat(console.text(".cause")).doesNotContain("attempt", "Retry", "Discard");
    console.photograph("running-event", "dark");
    console.press("[data-key=behind] td:first-child a", "");
    console.expect(".cause .badge", "Held");
    console.photograph("held-event", "light");

    site.control("release", "exports");
    console.expect(".cause .badge", "Finished");
  }

  @Test
  void aStuckConsumerIsListedBeforeOneThatIsOnlyPaused() {
    site.control("subscribe", "idle");
    site.as(Site.OPERATOR).post("consumers/idle/pause", "{}").ok();
    site.jam("wedged", "a", 1, Site.NOTE);
    console.open(Site.VIEWER, "");
    console.expect(".verdict [data-key=wedged] ~ [data-key=idle]", "is paused");
  }

  @Test
  void nothingIsDestroyedBeyondWhatWasShown() {
    Client api = site.as(Site.OPERATOR);
    site.jam("growing", "early,late", 1, Site.NOTE);
    api.post("consumers/growing/pause", "{}").ok();
    long first = api.get("consumers/growing/causes").ok().get(0).get("first").asLong();
    api.post("consumers/growing/failures/" + first + "/retry", "{}").ok();
    console.open(Site.OPERATOR, "consumers/growing");
    console.press(".cause.bad button", "Discard all…");
    console.expect("dialog", "Discard 1 event?");
    api.post("consumers/growing/resume", "{}").ok();
    site.awaitStatus("growing", 2, 0);
    console.press("dialog button", "Discard");
    console.expect("#toast", "It is 2 events by now, so nothing was discarded");

    console.open(Site.OPERATOR, "search?key=late&from=2020-01-01T00:00:00Z");
    console.expect(".bar", "1 event");
    assertThat(console.text(".bar button")).isEmpty();
  }

  @Test
  void aReplayShowsItsCountFirst() {
    site.control("subscribe", "ledger");
    site.publish("ledger", "a", 2, Site.NOTE);
    console.open(Site.OPERATOR, "consumers/ledger");
    console.expect(".facts", "Delivered2");
    console.press("button", "Pause");
    countReplayFromTheStart("ledger");
    console.expect("dialog", "Replay 2 events?");
    console.press("dialog button", "Replay");
    console.expect("#toast", "Resume ledger to repeat 2 events");
    console.press("button", "Resume");
    console.expect(".facts", "Delivered4");
  }

  @Test
  void aReplayOfNothingSaysWhenRetentionIsTheReason() {
    site.control("subscribe", "forgotten");
    site.as(Site.OPERATOR).post("consumers/forgotten/pause", "{}").ok();
    console.open(Site.OPERATOR, "consumers/forgotten");
    console.intercept("/replay", "Response.json({ from: 9, events: 0, purged: true })");
    countReplayFromTheStart("forgotten");
    console.expect("#toast", "0 events. Retention has deleted earlier events");
  }

  @Test
  void aDoubleClickOrAHeldKeyDoesNotUndoAPause() {
    site.control("subscribe", "resting");
    console.open(Site.OPERATOR, "consumers/resting");
    console.expect("[data-key=pause]", "Pause");
    console.click("[data-key=pause]");
    console.expect("[data-key=pause]", "Resume");
    console.pressAgainByAccident("[data-key=pause]");
    assertThat(console.text("#toast")).doesNotContain("Working", "goes on");
  }

  @Test
  void oldDataIsNeverCalledLive() {
    console.open(Site.VIEWER, "");
    console.expect("h1", "");
    console.intercept("/overview", "Response.json({ message: 'No upstream' }, { status: 502 })");
    console.expect("[role=alert]", "status 502. What you see is not current");
    console.intercept("/overview", "direct(url, options)");
    console.expect(".live", "Live");
    console.intercept("/overview", "new Promise(() => {})");
    console.expect("[role=alert]", "slow to answer. What you see is not current");
    console.expect(".live", "Offline");
  }

  @Test
  void aSearchThatFailsIsNotOneThatFoundNothing() {
    console.open(Site.VIEWER, "search");
    console.intercept("/events", "Response.json({ detail: 'Come back later.' }, { status: 503 })");
    console.tabTo("input[name=from]", "");
    console.type("01022027", "030405A", Keys.ENTER);
    console.expect(".page[data-key*='from=2027'] .empty", "The search failedCome back later.");
  }

  @Test
  void aViewerIsOfferedNoChangeEvenOnAPhone() {
    site.jam("watched", "a", 1, Site.NOTE);
    console.open(Site.VIEWER, "");
    console.resize(360);
    console.expect(".verdict", "watched");
    console.photograph("phone", "dark");
    assertThat(console.script("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    console.resize(1280);
    console.press(".verdict [data-key=watched] a", "See why");
    console.press("summary", "1 event");
    assertThat(console.text("button")).isEmpty();
    console.press("tbody td:first-child a", "");
    console.expect(".note", "Only operators see payloads");
    assertThat(console.text("button")).isEmpty();
    assertThat(console.text("main")).doesNotContain(Site.NOTE);

    site.as(Site.OPERATOR).post("schemas/prices/shop.price", "{'schema':{'type':'object'}}").ok();
    console.open(Site.VIEWER, "schemas");
    console.press("summary", "JSON Schema");
    console.expect("details[open] pre", "\"type\": \"object\"");
    console.photograph("schemas", "light");
    console.open(Site.VIEWER, "streams");
    console.expect("main", "It has dropped 0 notices");
  }

  private static void countReplayFromTheStart(String consumer) {
    console.press("button:enabled", "Replay…");
    console.expect("dialog", "Replay " + consumer);
    console.tabTo("dialog [name=position]", "");
    console.type("1", Keys.ENTER);
  }
}
