package io.outboxee.it.bench.app;

import io.outboxee.Durable;
import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.PermanentFailure;
import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Outbox EE, through its public API and with its default settings. */
@ApplicationScoped
public class OutboxCarrier implements Carrier {

  @Inject Outbox outbox;
  @Inject Event<Sale> fired;
  @Inject Subscriptions subscriptions;
  @Inject Arrivals arrivals;
  @Inject Books books;

  @Durable(value = "observer", topics = Sale.TOPIC)
  void observe(@Observes Sale sale) {
    arrivals.note(Consumer.OBSERVER.name(), sale);
  }

  @Override
  public void start(Work work) {
    work.consumers.stream().filter(each -> !each.standing()).forEach(this::subscribe);
  }

  @Override
  public void stop(Work work) {
    work.consumers.stream()
        .filter(each -> !each.standing())
        .forEach(each -> subscriptions.unsubscribe(each.name()));
  }

  @Override
  public Publisher publisher(Work work) {
    List<String> topics = work.topics();
    return sales -> {
      for (Sale sale : sales) {
        publish(work, sale, topics.get(sale.number() % topics.size()));
      }
    };
  }

  private void publish(Work work, Sale sale, String topic) {
    switch (work.way) {
      case PUBLISH ->
          outbox.publish(topic.equals(Sale.TOPIC) ? sale : Envelope.of(sale).topic(topic));
      case FIRE -> fired.fire(sale);
      case WITH_ID -> outbox.publish(Envelope.of(sale).id(Long.toString(sale.id())));
      case WITH_HEADERS ->
          outbox.publish(
              Envelope.of(sale).header("tenant", sale.key()).header("trace", "t" + sale.begunAt()));
      case DELAYED -> outbox.publish(Envelope.of(sale).deliverAt(Instant.now().plusMillis(20)));
      case DUE_AT -> outbox.publish(Envelope.of(sale).deliverAt(Instant.ofEpochMilli(work.dueAt)));
    }
  }

  private void subscribe(Consumer consumer) {
    var plain = Subscription.of(consumer.name(), Sale.class).topics(consumer.topic());
    switch (consumer.effect()) {
      case NOTHING -> each(plain, (sale, delivery) -> {});
      case NOTHING_IN_BATCHES -> batches(plain, sales -> {});
      case WRITE -> each(plain.transactional(), (sale, delivery) -> books.book(List.of(sale)));
      case WRITE_IN_BATCHES -> batches(plain.transactional(), books::book);
      case SEND -> throw new IllegalArgumentException("A relay is a setting");
      case BLOCK -> each(plain.concurrency(64), (sale, delivery) -> Thread.sleep(20));
      case FAIL_SOME ->
          each(
              plain,
              (sale, delivery) -> {
                if (sale.number() % 100 == 0 && delivery.attempt() == 1) {
                  throw new IllegalStateException("One in a hundred fails");
                }
              });
      case KILL_FIRST -> {
        var first = new AtomicBoolean(true);
        each(
            plain,
            (sale, delivery) -> {
              if (first.getAndSet(false)) {
                throw new PermanentFailure("The first event dies");
              }
            });
      }
    }
  }

  private void each(Subscription<Sale> subscription, Subscriptions.Handler<Sale> effect) {
    subscriptions.subscribe(
        subscription,
        (sale, delivery) -> {
          effect.handle(sale, delivery);
          arrivals.note(subscription.name(), sale);
        });
  }

  private void batches(Subscription<Sale> subscription, Subscriptions.BatchHandler<Sale> effect) {
    subscriptions.subscribeToBatches(
        subscription,
        sales -> {
          effect.handle(sales);
          sales.forEach(sale -> arrivals.note(subscription.name(), sale));
        });
  }
}
