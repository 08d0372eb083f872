package io.outboxee.sse.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.spi.Mark;
import io.outboxee.sse.Notice;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A stream ends with its permit. */
class PermitTest extends HubFixture {

  @Test
  void byDefaultALoginsStreamEndsWithinAMinuteEvenIfStalledAndAPublicOneStays() {
    start();
    Client anonymous = connect(ORDERS);
    Client reading = connect(ORDERS, of("ann"));
    Client stalled = connect(ORDERS, of("ann"));
    stalled.stall();
    threads.pass(Duration.ofSeconds(53));
    publish("orders", 1);
    assertThat(reading.closed).isFalse();
    threads.pass(Duration.ofSeconds(7));
    stalled.readAgain();
    publish("orders", 1);
    assertThat(List.of(reading, stalled)).allMatch(client -> client.closed);
    assertThat(reading.data()).containsExactly("1");
    assertThat(stalled.data()).isEmpty();
    threads.pass(Duration.ofMinutes(12));
    assertThat(anonymous.closed).isFalse();
  }

  @Test
  void noticesThatAreSentWhileAClientComesBackReachItOnce() {
    start();
    Client client = connect(ORDERS, of("ann"));
    for (int round = 0; round < 3; round++) {
      while (!client.closed) {
        threads.pass(Duration.ofMillis(500));
      }
      notice("between");
      assertThat(connect(ORDERS).data()).as("a new client").isEmpty();
      client = connect(ORDERS.after(client.source.lastEventId), of("ann"));
      notice("after");
      assertThat(client.data()).containsExactly("between", "after");
    }
    client.subscriber.close();
    notice("missed");
    threads.pass(Duration.ofSeconds(11));
    assertThat(reconnect(client).data()).as("nothing is kept for long").isEmpty();
  }

  @Test
  void deadlineEndsConnectionsAndListenersAndLeavesNoTimer() {
    start("login-max-age=off");
    List<String> heard = new ArrayList<>();
    Permit permit = until(Instant.now().plusSeconds(100));
    Client client = connect(ORDERS, permit);
    hub.listen(ORDERS, permit, event -> heard.add(event.data()));
    threads.pass(Duration.ofSeconds(70));
    publish("orders", 1);
    threads.pass(Duration.ofSeconds(30));
    publish("orders", 1);
    assertThat(client.data()).isEqualTo(heard).containsExactly("1");
    assertThat(client.closed).isTrue();
    assertThat(connect(ORDERS, until(Instant.MIN)).closed).isTrue();
    Client endless = connect(ORDERS, until(Instant.MAX));
    assertThat(endless.closed).isFalse();
    endless.subscriber.close();
    assertThat(threads.timers()).isZero();
  }

  @Test
  void revocationInTheLogEndsThatHoldersStreamsBeforeAnyLaterEvent() {
    start();
    Client ann = connect(ORDERS, of("ann"));
    Client bob = connect(ORDERS, of("bob"));
    log.stage(Revocations.of("ann"));
    commit("orders", 1);
    log.tail();
    log.erase(2); // The hub drops what it has not yet passed on.
    publish("orders", 1);
    threads.pass(Hub.AFTER_LOGOUT);
    assertThat(ann.closed).isTrue();
    assertThat(ann.data()).isEmpty();
    assertThat(bob.data()).containsExactly("3");

    Client again = connect(ORDERS.after(StreamId.of(Mark.START)), of("ann"));
    threads.pass(Hub.AFTER_LOGOUT);
    assertThat(again.closed).as("an old revocation in its replay").isFalse();
    assertThat(again.data()).containsExactly("3");
  }

  @Test
  void clientThatReadsAheadOfItsNodeStopsAtItsRevocation() {
    start();
    publish("orders", 1);
    log.stage(Revocations.of("ann"));
    commit("orders", 1);
    Client ann = connect(ORDERS.after(StreamId.of(Mark.START)), of("ann"));
    threads.pass(Hub.AFTER_LOGOUT);
    assertThat(ann.closed).isTrue();
    assertThat(ann.data()).doesNotContain("3");
  }

  @Test
  void requestThatWasCheckedBeforeARevocationGetsNoStream() {
    start();
    var checked = new Permit(Set.of("ann"), System.nanoTime() - 1, null, true);
    hub.revoke("ann");
    assertThat(connect(ORDERS, checked).closed).isTrue();
    assertThat(connect(ORDERS, of("ann")).closed).isFalse();
  }

  private void notice(String text) {
    hub.send(Notice.text("orders", text), text);
    threads.settle();
  }

  private static Permit of(String holder) {
    return new Permit(Set.of(holder), System.nanoTime(), null, true);
  }

  private static Permit until(Instant deadline) {
    return new Permit(Set.of(), 0, deadline, false);
  }
}
