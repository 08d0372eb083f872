package io.outboxee.it.faults;

import static io.outboxee.it.faults.app.parts.Versions.CUSTOMS;
import static io.outboxee.it.faults.app.parts.Versions.INVOICE;
import static io.outboxee.it.faults.app.parts.Versions.SHIP;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.ConsumerStatus;
import io.outboxee.FailedEvent;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.parts.Careless;
import io.outboxee.it.faults.app.parts.First;
import io.outboxee.it.faults.app.parts.Freight;
import io.outboxee.it.faults.app.parts.Post;
import io.outboxee.it.faults.app.parts.Renamed;
import io.outboxee.it.faults.app.parts.Versions;
import io.outboxee.it.faults.app.parts.Widened;
import io.outboxee.it.faults.lab.App;
import io.outboxee.it.faults.lab.Lab;
import io.outboxee.it.faults.lab.Node;
import io.outboxee.it.faults.lab.OnBothServers;
import io.outboxee.it.faults.lab.Row;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.ServerKind;
import java.time.Duration;
import java.util.List;

/** The application changes while events wait. */
class ChangeIT {
  private static final App FIRST = App.of(First.class).publishing(First.Shipped.class);

  @Row("C1")
  @OnBothServers
  void aBacklogIsDeliveredAfterRenamesThroughFormerly(ServerKind kind, Lab lab) {
    Node node = lab.node(kind).deploy(FIRST.publishOnly());
    node.place(lab.orders(50, "a", 5));

    node.deploy(App.of(Renamed.class).publishing(Renamed.Dispatched.class));
    node.place(lab.orders(50, "a", 5));

    lab.assertBalancedWithNoRepeat(List.of(SHIP, INVOICE));
  }

  @Row("C1")
  @OnBothServers
  void aBacklogIsKeptAndShownAfterRenamesWithoutFormerly(ServerKind kind, Lab lab) {
    Node node = lab.node(kind).deploy(FIRST.publishOnly());
    node.place(lab.orders(50, "a", 5));

    node.deploy(App.of(Careless.class).set("outbox.retention", "1s"));
    Io.await("the unreadable events to be parked")
        .during(Duration.ofSeconds(3))
        .until(() -> node.status(SHIP).parked() == 50);

    assertThat(node.retrying(SHIP))
        .isNotEmpty()
        .allSatisfy(event -> assertThat(event.error()).contains(Versions.SHIPPED, "formerly"));
    assertThat(node.status(INVOICE))
        .returns(false, ConsumerStatus::deployed)
        .returns(50L, ConsumerStatus::pending);
    node.deploy(FIRST);
    lab.assertBalancedWithNoRepeat(List.of(SHIP, INVOICE));
  }

  @Row("C2")
  @OnBothServers
  void payloadsAreReadAfterAFieldIsAdded(ServerKind kind, Lab lab) {
    Node node = lab.node(kind).deploy(FIRST.publishOnly());
    node.place(lab.orders(50, "a", 5));

    node.deploy(App.of(Widened.class).publishing(Widened.Shipped.class));
    node.place(lab.orders(50, "a", 5));
    lab.assertBalancedWithNoRepeat(List.of(SHIP));

    node.deploy(FIRST);
    lab.assertBalancedWithNoRepeat(List.of(SHIP, INVOICE));
  }

  @Row("C3")
  @OnBothServers
  void anOldNodeNeitherFailsSkipsNorPurgesWhatOnlyTheNewOneKnows(ServerKind kind, Lab lab) {
    App shared =
        App.of(Post.class).set("outbox.retention", "1s").set("outbox.retry.max-attempts", 1);
    App next = shared.and(Freight.class).publishing(Freight.Crate.class);
    Node old = lab.node(kind).deploy(shared.publishing(Post.Letter.class));
    Node young = lab.node(Lab.other(kind)).deploy(next);
    young.place(lab.orders(100, "shared", 50));
    old.place(lab.orders(100, "shared", 50));

    young.undeploy();
    List<Order> letters = old.place(lab.orders(100, "letter", 50));
    lab.awaitDone(List.of(SHIP), letters);
    Io.await("the old node to keep what it cannot read, while retention runs")
        .during(Duration.ofSeconds(3))
        .until(() -> !old.retrying(SHIP).isEmpty() && old.status(CUSTOMS).pending() >= 100);
    assertThat(old.retrying(SHIP)).extracting(FailedEvent::attempts).containsOnly(0);
    assertThat(old.status(SHIP).dead()).isZero();

    young.deploy(next);
    old.undeploy();
    lab.assertBalancedWithNoRepeat(List.of(SHIP, CUSTOMS));
  }
}
