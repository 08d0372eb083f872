package io.outboxee.it.bench;

import io.outboxee.it.bench.app.Consumer;
import io.outboxee.it.bench.app.Work;
import io.outboxee.it.harness.Io;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The rig's node with some more beside it, on the same database. */
final class Cluster implements AutoCloseable {

  private final Rig rig;
  private final List<Node> nodes = new ArrayList<>();

  Cluster(Rig rig, int size) {
    this.rig = rig;
    nodes.add(rig.node());
    Stream.generate(
            () ->
                CompletableFuture.supplyAsync(
                    () -> new Node(rig.server()), task -> new Thread(task).start()))
        .limit(size - 1L)
        .toList()
        .forEach(starting -> nodes.add(starting.join()));
  }

  /**
   * Drains a backlog with a blocking consumer on so many nodes, once they have shared it evenly.
   */
  Sample drain(Turn turn, int size, int events) {
    List<Node> working = nodes.subList(0, size);
    Work work = rig.work(Consumer.of("blocking", Consumer.Effect.BLOCK));
    working.forEach(node -> node.tell("start", work));
    Io.await(size + " nodes to share the partitions").until(() -> isSharedBy(size));
    rig.node().tell("pause", work);
    Backlog.fill(rig, work, turn.size(events));
    Sample sample = turn.drain(work, working, "resume");
    turn.finish(work, working);
    return sample;
  }

  @Override
  public void close() {
    nodes.stream().skip(1).parallel().forEach(Node::close);
  }

  private boolean isSharedBy(int size) {
    String shares =
        """
        (select count(owner) owned, sum(count(*)) over () total from outbox_cursor
         where id / 16 = (select id from outbox_consumer where name = 'blocking')
         group by owner) shares
        where owned * %d = total\
        """;
    return rig.database.rows(shares.formatted(size)) == size;
  }
}
