package io.outboxee.cdi.internal.telemetry;

import io.outboxee.spi.Staged;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Counts the events that were just staged, once their transaction has committed. */
final class PublishMetrics implements Consumer<Staged> {

  private final Series series;
  private final TransactionSynchronizationRegistry transactions;

  PublishMetrics(Series series, TransactionSynchronizationRegistry transactions) {
    this.series = series;
    this.transactions = transactions;
  }

  @Override
  public void accept(Staged staged) {
    var tally = (Tally) transactions.getResource(this);
    if (tally == null) {
      if (transactions.getRollbackOnly()) {
        return;
      }
      tally = new Tally();
      transactions.registerInterposedSynchronization(tally);
      transactions.putResource(this, tally);
    }
    tally.byTopic.merge(staged.event().topic(), 1, Integer::sum);
  }

  private final class Tally implements Synchronization {

    final Map<String, Integer> byTopic = new HashMap<>(2);

    @Override
    public void beforeCompletion() {}

    @Override
    public void afterCompletion(int status) {
      if (status == Status.STATUS_COMMITTED) {
        byTopic.forEach((topic, count) -> series.add(Instrument.PUBLISHED, topic, count));
      }
    }
  }
}
