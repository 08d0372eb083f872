package io.outboxee.it.faults.lab;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.faults.app.Call;
import io.outboxee.it.faults.app.Call.Phase;
import io.outboxee.it.faults.app.Order;
import io.outboxee.it.faults.app.Placing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;

/**
 * Transactions that start at a steady pace, and how long they and their events took. Each starts on
 * time even if earlier ones hang, so that a stall cannot hide by leaving few samples. They may
 * overlap, so no two should share a key.
 */
public final class Trickle {
  private final Lab lab;
  private final List<CompletableFuture<Void>> requests = new CopyOnWriteArrayList<>();
  private final List<Sample> samples = new CopyOnWriteArrayList<>();
  private final Repeater pace;

  /** A transaction's first order, and when its request was sent and answered. */
  private record Sample(Order order, long sentAt, long answeredAt) {}

  /** Starts it. The function gets the number of each transaction, from 0. */
  public Trickle(Lab lab, Node node, Duration period, IntFunction<Placing> transactions) {
    this.lab = lab;
    pace =
        lab.closing(
            new Repeater(
                lab,
                1,
                period,
                thread -> {
                  Placing placing = transactions.apply(requests.size());
                  requests.add(lab.meanwhile(() -> place(node, placing)));
                }));
  }

  private void place(Node node, Placing placing) {
    long sentAt = System.currentTimeMillis();
    node.place(placing);
    samples.add(new Sample(placing.orders().get(0), sentAt, System.currentTimeMillis()));
  }

  /** Lets it run for this long, and then stops it. */
  public Trickle stopAfter(Duration time) {
    Lab.letPass(time);
    return stop();
  }

  /** Stops it, and waits for the last answers. Any failed transaction fails the row. */
  public Trickle stop() {
    pace.close();
    requests.forEach(CompletableFuture::join);
    assertThat(samples).as("transactions").isNotEmpty();
    return this;
  }

  /** How many transactions have committed. */
  public int count() {
    return samples.size();
  }

  /** How long the requests took. */
  public Times answers() {
    return new Times(samples.stream().map(each -> each.answeredAt() - each.sentAt()).toList());
  }

  /** The times from each request until a consumer had finished its first order. */
  public Times waits(String consumer) {
    return waitsFrom(0, consumer);
  }

  /** The same, not counting the time before an instant in epoch milliseconds. */
  public Times waitsFrom(long instant, String consumer) {
    lab.awaitDone(List.of(consumer), samples.stream().map(Sample::order).toList());
    Map<Long, Long> doneAt =
        lab.journal().of(consumer, Phase.DONE).stream()
            .collect(toMap(Call::id, Call::time, Math::min));
    return new Times(
        samples.stream()
            .map(each -> doneAt.get(each.order().id()) - Math.max(instant, each.sentAt()))
            .toList());
  }

  /** Some lengths of time, in milliseconds. */
  public record Times(List<Long> millis) {
    public long median() {
      return millis.stream().sorted().toList().get(millis.size() / 2);
    }

    public long longest() {
      return millis.stream().max(Long::compare).orElseThrow();
    }

    @Override
    public String toString() {
      return "median %,d ms, longest %,d ms of %d".formatted(median(), longest(), millis.size());
    }
  }
}
