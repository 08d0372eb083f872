package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Outbox;
import io.outboxee.OutboxAdmin;
import io.outboxee.Subscriptions;
import io.outboxee.it.arquillian.Waiting;
import io.outboxee.it.arquillian.ejb.Books;
import io.outboxee.it.arquillian.ejb.Errands;
import io.outboxee.it.arquillian.ejb.Reminders;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.arquillian.web.Basket;
import io.outboxee.it.arquillian.web.Counter;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.transaction.UserTransaction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;

/** What a test has injected, and a reference that no other test uses. */
@Dependent
public class Shop {

  final String ref = UUID.randomUUID().toString();
  final OrderPlaced order = new OrderPlaced(ref, new BigDecimal("12.50"));

  @Inject public Outbox outbox;
  @Inject OutboxAdmin admin;
  @Inject Subscriptions subscriptions;
  @Inject Event<Object> events;
  @Inject UserTransaction transaction;
  @Inject HttpServletRequest request;
  @Inject Books books;
  @Inject Seen seen;
  @Inject Basket basket;
  @Inject Counter counter;
  @Inject Errands errands;
  @Inject Reminders reminders;

  public void commit(ThrowingRunnable work) throws Throwable {
    end(work, transaction::commit);
  }

  void rollBack(ThrowingRunnable work) throws Throwable {
    end(work, transaction::rollback);
  }

  /** Publishes in one transaction, and returns the ids. */
  List<String> publish(Object... published) throws Throwable {
    List<String> ids = new ArrayList<>();
    commit(() -> Stream.of(published).map(outbox::publish).forEach(ids::add));
    return ids;
  }

  /** All that a consumer saw of this test, once every consumer has finished. */
  List<Object> seenBy(String consumer) {
    return seenBy(consumer, ref);
  }

  List<Object> seenBy(String consumer, String ref) {
    assertThat(admin.awaitIdle(Waiting.PATIENCE)).as("consumers are idle").isTrue();
    return seen.by(consumer, ref);
  }

  private void end(ThrowingRunnable work, ThrowingRunnable end) throws Throwable {
    transaction.begin();
    try {
      work.run();
    } catch (Throwable failure) {
      transaction.rollback();
      throw failure;
    }
    end.run();
  }
}
