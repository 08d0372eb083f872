package io.outboxee.it.bench.app;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;

/** Runs the business transactions of one {@link Work} on its threads. */
final class Load {

  private final Work work;
  private final Books books;
  private final Carrier carrier;
  private final Carrier.Publisher publisher;
  private final SplittableRandom seeds;
  private final String letters;
  private final AtomicInteger next = new AtomicInteger();

  Load(Work work, Books books, Carrier carrier) {
    this.work = work;
    this.books = books;
    this.carrier = carrier;
    publisher = carrier.publisher(work);
    seeds = new SplittableRandom(work.seed + work.run);
    int[] codes = seeds.ints(3L * work.bytes, 'a', 'z' + 1).toArray();
    letters = new String(codes, 0, codes.length);
  }

  Published run(ThreadFactory factory) throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newFixedThreadPool(work.threads, factory);
    try {
      long startedAt = System.currentTimeMillis();
      List<Callable<Integer>> loops =
          seeds
              .splits(work.threads)
              .<Callable<Integer>>map(random -> () -> loop(random, startedAt))
              .toList();
      int events = 0;
      for (Future<Integer> loop : threads.invokeAll(loops)) {
        events += loop.get();
      }
      carrier.wake();
      return new Published(events, startedAt, System.currentTimeMillis());
    } finally {
      threads.shutdown();
    }
  }

  private int loop(RandomGenerator random, long startedAt) throws InterruptedException {
    int events = 0;
    do {
      int first = next.getAndAdd(work.perTransaction);
      if (first >= work.events) {
        break;
      }
      List<Sale> sales = sales(random, first, Math.min(first + work.perTransaction, work.events));
      books.place(sales.get(0), () -> publisher.publish(sales));
      events += sales.size();
      if (work.restMillis > 0) {
        carrier.wake();
        Thread.sleep(work.restMillis);
      }
    } while (System.currentTimeMillis() - startedAt < work.millis);
    return events;
  }

  /** Their sizes lie within a quarter of the work's. */
  private List<Sale> sales(RandomGenerator random, int first, int end) {
    List<Sale> sales = new ArrayList<>();
    for (int number = first; number < end; number++) {
      String key = work.run + "-" + random.nextInt(work.keys);
      int length = random.nextInt(work.bytes * 3 / 4, work.bytes * 5 / 4) - Sale.FRAME;
      int from = random.nextInt(work.bytes);
      String text = letters.substring(from, from + length);
      sales.add(new Sale(key, work.run, number, System.nanoTime(), text));
    }
    return sales;
  }
}
