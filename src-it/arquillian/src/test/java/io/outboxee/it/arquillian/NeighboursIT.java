package io.outboxee.it.arquillian;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.arquillian.plain.Neighbour;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two applications on one server and one database, whose classes and consumers share names. */
class NeighboursIT {

  @Test
  void eachHasItsOwnEventsAndOutlivesTheOther() throws IOException {
    for (String name : List.of("left", "right")) {
      Stage.server.deploy(Archives.war(name, "").addClasses(Neighbour.class, Waiting.class));
    }

    assertThat(say("left", "a")).isEqualTo("[a]");
    assertThat(say("right", "b")).isEqualTo("[b]");
    assertThat(say("left", "c")).isEqualTo("[a, c]");
    Stage.server.undeploy("left.war");
    assertThat(say("right", "d")).isEqualTo("[b, d]");
    Stage.server.undeploy("right.war");
  }

  private static String say(String application, String text) throws IOException {
    try (InputStream answer =
        Stage.server.uri("/" + application + "/say?" + text).toURL().openStream()) {
      return new String(answer.readAllBytes(), UTF_8);
    }
  }
}
