package io.outboxee.sse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.sse.EventSource.Message;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ServerSentEventTest {

  private static final List<String> PIECES =
      List.of(
          "\n", "\r", "\r\n", "\n\n", " ", ":", "data", "id: 7", "event:x", "retry:1", "\0", "$1",
          "\\", "\u2028", "\u0085", "\ufeff", "é", "😀", "a");

  @Test
  void formatsEveryPart() {
    assertThat(new ServerSentEvent("n", "a\n\nb", "7", Duration.ofSeconds(2), "hi").format())
        .isEqualTo(": hi\nretry: 2000\nevent: n\ndata: a\ndata: \ndata: b\nid: 7\n\n");
  }

  @Test
  void anyTextIsReadBackAsOneEventOrRefused() {
    var random = new Random(1);
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      String name = text(random, 2);
      String id = text(random, 2);
      String data = text(random, 8);
      String comment = text(random, 4);
      Duration retry = Duration.ofMillis(random.nextInt(10_000));
      if ((name + id).chars().anyMatch(c -> c == '\n' || c == '\r') || id.contains("\0")) {
        assertThatThrownBy(() -> new ServerSentEvent(name, data, id, retry, comment))
            .isInstanceOf(IllegalArgumentException.class)
            .hasMessageContaining("line break");
        continue;
      }
      accepted++;
      var reader =
          new EventSource().read(new ServerSentEvent(name, data, id, retry, comment).format());
      String lines = data.replace("\r\n", "\n").replace('\r', '\n');
      assertThat(reader.messages)
          .containsExactly(new Message(name.isEmpty() ? "message" : name, lines, id));
      assertThat(reader.retry).isEqualTo(retry.toMillis());
    }
    assertThat(accepted).isGreaterThan(5000);
  }

  @Test
  void blockWithoutDataMovesTheIdAndRaisesNoEvent() {
    var reader = new EventSource().read(new ServerSentEvent(null, null, "9", null, "x").format());
    assertThat(reader.messages).isEmpty();
    assertThat(reader.lastEventId).isEqualTo("9");
  }

  @Test
  void refusesNegativeRetry() {
    assertThatThrownBy(() -> new ServerSentEvent(null, "", null, Duration.ofMillis(-1), null))
        .hasMessageContaining("0 or more");
  }

  private static String text(Random random, int maxPieces) {
    var text = new StringBuilder();
    for (int i = random.nextInt(maxPieces + 1); i > 0; i--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }
}
