package io.outboxee.it.faults;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.faults.lab.Slow;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The server lacks something that the library needs. */
class FeaturesIT {

  @Row("P9")
  @Slow
  @Test
  void aMissingLibertyFeatureIsNamed(Lab lab) {
    Node node = lab.node(ServerKind.LIBERTY, UnaryOperator.identity());
    Path configuration = node.server().base().resolve("server.xml");
    node.stop();
    Io.write(
        configuration,
        Io.read(configuration).replaceAll("<feature>(concurrent|mpConfig|jsonb)-.*", ""));
    node.start();

    assertThatThrownBy(() -> node.deploy(App.of()))
        .hasMessageContainingAll("enable the features", "concurrent-3.0", "mpConfig-3.1");
  }
}
