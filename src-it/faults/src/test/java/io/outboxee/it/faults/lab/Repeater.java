package io.outboxee.it.faults.lab;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Does something again and again on other threads, until it is closed. */
public final class Repeater implements AutoCloseable {
  private final List<CompletableFuture<Void>> threads;
  private volatile boolean closed;

  /** Starts the threads. The work gets the number of its thread. */
  public Repeater(Lab lab, int count, Duration period, java.util.function.IntConsumer work) {
    threads =
        IntStream.range(0, count)
            .mapToObj(number -> lab.meanwhile(() -> repeat(period, () -> work.accept(number))))
            .toList();
  }

  private void repeat(Duration period, Runnable work) {
    while (!closed) {
      long next = System.nanoTime() + period.toNanos();
      work.run();
      LockSupport.parkNanos(next - System.nanoTime());
    }
  }

  /** Waits for the threads, and throws what any of them threw. */
  @Override
  public void close() {
    closed = true;
    threads.forEach(CompletableFuture::join);
  }
}
