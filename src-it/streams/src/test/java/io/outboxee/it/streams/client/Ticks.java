package io.outboxee.it.streams.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Counts a client's ticks, and checks that they come numbered 1, 2, 3 and so on. */
public final class Ticks implements Consumer<EventParser> {

  private static final byte[] N = "\"n\":".getBytes(UTF_8);

  private final boolean ordered;
  private volatile int count;
  private volatile String fault;

  public Ticks() {
    this(true);
  }

  private Ticks(boolean ordered) {
    this.ordered = ordered;
  }

  /** For WildFly's stock broadcaster, which reorders events. */
  public static Ticks inAnyOrder() {
    return new Ticks(false);
  }

  public static List<Ticks> many(int clients) {
    return Stream.generate(Ticks::new).limit(clients).toList();
  }

  /** Waits until each has had exactly the ticks up to this one. */
  public static void await(List<Ticks> all, int last) {
    Io.await("tick " + last)
        .pollInterval(Duration.ofMillis(5))
        .until(() -> all.stream().allMatch(ticks -> ticks.count() >= last));
    assertThat(all).allMatch(ticks -> ticks.count() == last);
  }

  @Override
  public void accept(EventParser event) {
    long n = event.number(N);
    if (ordered ? n == count + 1 : n > 0) {
      count++;
    } else if (ordered && fault == null) {
      fault = "After tick " + count + " came " + event.message();
    }
  }

  public int count() {
    if (fault != null) {
      throw new AssertionError(fault);
    }
    return count;
  }
}
