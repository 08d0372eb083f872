package io.outboxee.cdi.internal;

import io.outboxee.cdi.support.Jndi;
import io.outboxee.node.ThreadScheduler;
import io.outboxee.spi.runtime.Scheduler;
import jakarta.enterprise.concurrent.ContextService;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.inject.spi.BeanManager;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The container's threads that a node runs on. They outlive an undeploy unless they are joined. */
final class Threads implements ThreadFactory, Executor {

  private static final Duration IDLE = Duration.ofSeconds(30);
  private static final Duration JOIN = Duration.ofSeconds(10);
  private static final String CONCURRENCY = "On Liberty, enable the feature concurrent-3.0.";

  private final ThreadFactory factory;
  private final Executor loopContext;
  private final Set<Thread> made = ConcurrentHashMap.newKeySet();
  private final AtomicInteger count = new AtomicInteger();
  private final ExecutorService pool;
  private final @Nullable String executorName;
  private volatile Executor workers = Threads::reject;
  private volatile Executor workerContext = Threads::reject;

  /**
   * Call this before any module starts. On Liberty, threads of a factory that was looked up in a
   * WAR do not run until that has started, and its start waits for the engine's loops.
   *
   * @param executorName the {@link ManagedExecutorService} for workers, or null for a pool of their
   *     own
   */
  Threads(@Nullable String executorName) {
    this.executorName = executorName;
    factory =
        Jndi.lookUp(
            ManagedThreadFactory.class,
            CONCURRENCY,
            "java:comp/DefaultManagedThreadFactory",
            "java:jboss/ee/concurrency/factory/default");
    loopContext = currentContext();
    // The engine bounds the tasks: it starts no more than its consumers' concurrency allows.
    pool =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE.toSeconds(),
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            this);
  }

  /** Runs each task on the thread that brings it, in the context that this thread has now. */
  static Executor currentContext() {
    return Jndi.lookUp(
            ContextService.class,
            CONCURRENCY,
            "java:comp/DefaultContextService",
            "java:jboss/ee/concurrency/context/default")
        .currentContextExecutor();
  }

  Scheduler scheduler(BeanManager manager) {
    return new ThreadScheduler(
        this, loopContext, this, new ContainerThread(manager, () -> workerContext));
  }

  /** Has workers run in a module's context. */
  void openWorkers(Executor context) {
    Executor executor =
        executorName == null
            ? pool
            : Jndi.lookUp(ManagedExecutorService.class, "Correct outbox.executor.", executorName);
    workerContext = context;
    workers = task -> executor.execute(() -> context.execute(task));
  }

  @Override
  public Thread newThread(Runnable task) {
    made.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    Thread thread = factory.newThread(task);
    thread.setName("outbox-" + count.incrementAndGet());
    made.add(thread);
    return thread;
  }

  @Override
  public void execute(Runnable task) {
    workers.execute(task);
  }

  /** Ends the pool's threads, and returns the names of any that are still running. */
  List<String> join() throws InterruptedException {
    pool.shutdownNow();
    long deadline = System.nanoTime() + JOIN.toNanos();
    for (Thread thread : made) {
      TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
    }
    return made.stream().filter(Thread::isAlive).map(Thread::getName).toList();
  }

  private static void reject(Runnable task) {
    throw new RejectedExecutionException("The application has not started yet");
  }
}
