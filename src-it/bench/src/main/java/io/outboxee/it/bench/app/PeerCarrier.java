package io.outboxee.it.bench.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** db-scheduler, with one task for each event and consumer. It runs only during its own turn. */
@ApplicationScoped
public class PeerCarrier implements Carrier {

  private static final Serializer JSON = new JsonbSerializer(JsonbBuilder.create());

  @Resource ManagedThreadFactory threads;
  @Inject Arrivals arrivals;
  @Inject Books books;
  @Inject Instance<Sender> senders;

  private volatile @Nullable Scheduler scheduler;

  @Override
  public void start(Work work) {
    PeerSettings settings = work.peer;
    SchedulerBuilder builder =
        Scheduler.create(books.pool(), work.consumers.stream().<Task<?>>map(this::task).toList())
            .threads(settings.threads())
            .executorService(Executors.newFixedThreadPool(settings.threads(), threads))
            .pollingInterval(Duration.ofMillis(settings.pollMillis()))
            .serializer(serializer(work));
    Scheduler started =
        (work.peerLocks
                ? builder.pollUsingLockAndFetch(settings.lower(), settings.upper())
                : builder.pollUsingFetch(settings.lower(), settings.upper()))
            .build();
    started.start();
    scheduler = started;
  }

  /**
   * Even one task goes in as a batch: {@code schedule} would first spend a query on looking for it.
   */
  @Override
  public Publisher publisher(Work work) {
    SchedulerClient client =
        SchedulerClient.Builder.create(books.pool()).serializer(serializer(work)).build();
    return sales -> {
      List<TaskInstance<?>> tasks = new ArrayList<>();
      for (Sale sale : sales) {
        for (Consumer consumer : work.consumers) {
          tasks.add(new TaskInstance<>(consumer.name(), Long.toString(sale.id()), sale));
        }
      }
      client.scheduleBatch(tasks, Instant.now());
    };
  }

  @Override
  public void wake() {
    Optional.ofNullable(scheduler).ifPresent(Scheduler::triggerCheckForDueExecutions);
  }

  @Override
  public void stop(Work work) {
    requireNonNull(scheduler).stop();
    scheduler = null;
  }

  private Task<Sale> task(Consumer consumer) {
    Sender sender = consumer.effect() == Consumer.Effect.SEND ? senders.get() : sale -> {};
    return Tasks.oneTime(consumer.name(), Sale.class)
        .execute(
            (task, context) -> {
              if (consumer.effect() == Consumer.Effect.WRITE) {
                books.book(List.of(task.getData()));
              }
              sender.send(task.getData());
              arrivals.note(consumer.name(), task.getData());
            });
  }

  private static Serializer serializer(Work work) {
    return work.peer.json() ? JSON : Serializer.DEFAULT_JAVA_SERIALIZER;
  }

  private record JsonbSerializer(Jsonb jsonb) implements Serializer {
    @Override
    public byte[] serialize(Object data) {
      return jsonb.toJson(data).getBytes(UTF_8);
    }

    @Override
    public <T> T deserialize(Class<T> type, byte[] data) {
      return jsonb.fromJson(new String(data, UTF_8), type);
    }
  }
}
