package io.outboxee.test.engine;

import io.outboxee.internal.engine.Engine;
import io.outboxee.spi.EventLog;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Mark;
import java.util.ArrayList;
import java.util.List;

/** Follows a node's log as its streams do, and keeps what it is told. */
final class Follower implements EventLog.Listener {

  final List<Mark> moves = new ArrayList<>();
  final List<String> ids = new ArrayList<>();

  static Follower of(Engine node) {
    var follower = new Follower();
    node.log().follow(follower);
    return follower;
  }

  @Override
  public void moved(Mark mark) {
    moves.add(mark);
  }

  @Override
  public void appended(List<Logged> events) {
    events.forEach(logged -> ids.add(logged.event().id()));
  }
}
