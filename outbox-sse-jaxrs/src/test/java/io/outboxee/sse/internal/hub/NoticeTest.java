package io.outboxee.sse.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.sse.EventSource.Message;
import io.outboxee.sse.Notice;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.StreamRequest;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class NoticeTest extends HubFixture {

  @Test
  void reachesThoseWithItsTopicAndKey() {
    start();
    Client all = connect(ORDERS);
    Client mine = connect(ORDERS.key("a"));
    connect(StreamRequest.of("other"));
    assertThat(send(text("1"))).isEqualTo(1);
    assertThat(send(text("2").key("a").name("progress").retry(Duration.ofSeconds(9)))).isEqualTo(2);
    threads.settle();
    assertThat(all.types()).containsExactly("message", "progress");
    assertThat(mine.data()).containsExactly("2");
    assertThat(mine.source.retry).isEqualTo(9000);
  }

  @Test
  void producersIdNeverSpoilsAResume() {
    start();
    Client client = connect(ORDERS);
    publish("orders", 1);
    send(text("a\r\n\nid: 5").id("job 7\n~é"));
    threads.settle();
    Message notice = client.source.messages.get(1);
    assertThat(notice.data()).isEqualTo("a\n\nid: 5");
    assertThat(notice.lastEventId().split("~")[2]).isEqualTo("job%207%0A%7E%C3%A9");
    client.subscriber.close();
    publish("orders", 1);
    assertThat(reconnect(client).data()).containsExactly("2");
  }

  @Test
  void fullBufferDropsItsOldestAndSaysHowMany() {
    start("buffer=4KiB");
    Client client = connect(ORDERS);
    client.stall();
    numbers(1, 100).forEach(number -> send(text(number)));
    client.readAgain();
    threads.settle();
    int dropped = (int) hub.dropped();
    assertThat(dropped).isBetween(50, 99);
    assertThat(client.types().get(0)).isEqualTo(StreamEvent.DROPPED);
    assertThat(client.data().get(0)).isEqualTo("{\"count\":" + dropped + "}");
    assertThat(client.data().subList(1, 101 - dropped)).isEqualTo(numbers(dropped + 1, 100));
  }

  @Test
  void replayGivesWhatAClientHasNotHadEvenAfterStoredEvents() {
    start("topic.orders.replay=3");
    numbers(1, 5).forEach(number -> send(text("n" + number)));
    send(Notice.text("other", "not kept"));
    Client client = connect(StreamRequest.of("orders", "other"));
    publish("orders", 1);
    assertThat(client.data()).containsExactly("n3", "n4", "n5", "1");
    client.subscriber.close();
    send(text("n6"));
    assertThat(reconnect(client).data()).containsExactly("n6");
    assertThat(connect(ORDERS.key("a")).data()).isEmpty();
  }

  @Test
  void clientFromAnotherNodeGetsThisNodesReplay() {
    start("replay=2");
    Client client = connect(ORDERS);
    send(text("there"));
    threads.settle();
    start("replay=2");
    send(text("here"));
    assertThat(reconnect(client).data()).containsExactly("here");
  }

  @Test
  void replayIsBoundedInTimeAndInAll() {
    start("replay=1", "replay-age=1m");
    numbers(1, 40).forEach(topic -> send(Notice.text(topic, "x".repeat(500_000))));
    assertThat(connect(StreamRequest.of("1")).data()).isEmpty();
    threads.pass(Duration.ofSeconds(59));
    assertThat(connect(StreamRequest.of("40")).data()).hasSize(1);
    threads.pass(Duration.ofSeconds(1));
    assertThat(connect(StreamRequest.of("40")).data()).isEmpty();
  }

  @Test
  void finishingSendsWhatWaits() {
    start();
    Client client = connect(ORDERS);
    numbers(1, 3000).forEach(number -> send(text(number)));
    client.subscriber.finish();
    threads.settle();
    assertThat(client.data()).isEqualTo(numbers(1, 3000));
    assertThat(client.closed).isTrue();
  }

  @Test
  void refusesWhatCouldForgeOrNotFit() {
    start("buffer=4KiB");
    assertThatThrownBy(() -> send(text("x").name("a\ndata: b"))).hasMessageContaining("line break");
    assertThatThrownBy(() -> send(text("x").name(StreamEvent.RESET))).hasMessageContaining("own");
    assertThatThrownBy(() -> send(text("x").id("i".repeat(256)))).hasMessageContaining("255");
    assertThatThrownBy(() -> send(text("x".repeat(5000)))).hasMessageContaining("sse.buffer");
  }

  private static Notice text(String text) {
    return Notice.text("orders", text);
  }

  private int send(Notice notice) {
    return hub.send(notice, (String) notice.data());
  }
}
