package io.outboxee.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.outboxee.Batch;
import io.outboxee.Durable;
import io.outboxee.Envelope;
import io.outboxee.EventKey;
import io.outboxee.EventType;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.RetryLater;
import io.outboxee.Subscription;
import io.outboxee.spi.Settings;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

public class TestOutboxTest {

  @EventType(name = "shop.order-placed", topic = "orders")
  public record OrderPlaced(@EventKey String orderId) {}

  public record ReceiptSent(String orderId) {}

  public static class Receipts {
    final List<String> sent = new ArrayList<>();
    boolean mailIsDown;

    @Durable("send-receipt")
    void send(@Observes OrderPlaced order) throws IOException {
      if (mailIsDown) {
        throw new IOException("The mail server is down");
      }
      sent.add(order.orderId());
    }
  }

  private final TestOutbox outbox = TestOutbox.create();
  private final Receipts receipts = outbox.observe(new Receipts());

  @AfterEach
  void close() {
    outbox.close();
  }

  @Test
  void aReceiptIsSentOnceTheMailServerIsBack() {
    receipts.mailIsDown = true;
    outbox.inTransaction(() -> outbox.publish(new OrderPlaced("A-1")));
    outbox.deliver();
    assertThat(outbox.admin().find(Failures.retrying("send-receipt"), 10)).hasSize(1);

    receipts.mailIsDown = false;
    outbox.advance(Duration.ofSeconds(2));
    assertThat(receipts.sent).containsExactly("A-1");
  }

  @Test
  void consumersRunOnlyWhenTheTestSaysSo() {
    outbox.inTransaction(() -> outbox.publish(new OrderPlaced("A-1")));
    assertThat(outbox.admin().status("send-receipt").pending()).isEqualTo(1);
    assertThat(outbox.published(OrderPlaced.class)).containsExactly(new OrderPlaced("A-1"));
    assertThat(receipts.sent).isEmpty();
    outbox.deliver();
    assertThat(receipts.sent).containsExactly("A-1");
  }

  @Test
  void nothingComesOfATransactionThatThrowsOrOfNone() {
    assertThatThrownBy(
            () ->
                outbox.inTransaction(
                    () -> {
                      outbox.publish(new OrderPlaced("A-1"));
                      throw new ArithmeticException();
                    }))
        .isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(() -> outbox.publish(new OrderPlaced("A-2")))
        .hasMessageContaining("TestOutbox.inTransaction");
    outbox.deliver();
    assertThat(outbox.published(Object.class)).isEmpty();
    assertThat(receipts.sent).isEmpty();
  }

  @Test
  void aDelayedEventComesAtItsTimeAndNoSooner() {
    Instant due = outbox.now().plus(Duration.ofDays(30));
    outbox.inTransaction(() -> outbox.publish(Envelope.of(new OrderPlaced("A-1")).deliverAt(due)));
    outbox.advance(Duration.ofDays(30).minusMillis(1));
    assertThat(receipts.sent).isEmpty();
    outbox.advance(Duration.ofMillis(1));
    assertThat(receipts.sent).containsExactly("A-1");
    assertThat(outbox.now()).isEqualTo(due);
  }

  @Test
  void theDefaultAttemptsLastAboutADay() {
    receipts.mailIsDown = true;
    outbox.inTransaction(() -> outbox.publish(new OrderPlaced("A-1")));
    outbox.advance(Duration.ofHours(23));
    assertThat(outbox.admin().find(Failures.dead("send-receipt"), 10)).isEmpty();
    outbox.advance(Duration.ofHours(2));
    assertThat(outbox.admin().find(Failures.dead("send-receipt"), 10))
        .extracting(FailedEvent::attempts)
        .containsExactly(36);
  }

  @Test
  void aConsumerPutsItsNextAttemptOffAndKeepsTheCause() {
    List<Instant> calls = new ArrayList<>();
    var later = new RetryLater("Busy", Duration.ofHours(1), new IOException("Quota used up"));
    outbox
        .subscriptions()
        .subscribe(
            Subscription.json("patient").topics("orders"),
            (text, delivery) -> {
              calls.add(outbox.now());
              throw new IllegalStateException(later);
            });
    Instant start = outbox.now();
    outbox.inTransaction(() -> outbox.publish(new OrderPlaced("A-1")));
    outbox.advance(Duration.ofMinutes(90));
    assertThat(calls).containsExactly(start, start.plus(later.delay()));
    assertThat(outbox.admin().find(Failures.retrying("patient"), 1).get(0).error())
        .contains("Quota used up");
  }

  public class Chain {
    @Durable("chain")
    @Transactional
    void on(@Observes OrderPlaced order) {
      outbox.publish(new ReceiptSent(order.orderId()));
    }
  }

  @Test
  void whatAConsumerPublishesIsDeliveredToo() {
    outbox.observe(new Chain());
    List<String> json = new ArrayList<>();
    outbox
        .subscriptions()
        .subscribe(
            Subscription.json("raw").topics("ReceiptSent"), (text, delivery) -> json.add(text));
    outbox.inTransaction(() -> outbox.publish(new OrderPlaced("A-1")));
    outbox.deliver();
    assertThat(json).containsExactly("{\"orderId\":\"A-1\"}");
  }

  @Test
  void aWrongSettingIsRefused() {
    assertThatThrownBy(() -> TestOutbox.builder().setting("outbox.timeout", "soon").build())
        .hasMessageContaining("outbox.timeout is 'soon'");
    assertThatThrownBy(() -> TestOutbox.builder().setting("timeout", "5s"))
        .hasMessageContaining("Begin it with 'outbox.'");
  }

  @Test
  void aMisspeltSettingIsReportedOnce() {
    List<String> lines = new ArrayList<>();
    Logger log = Logger.getLogger(Settings.class.getName());
    log.setFilter(record -> !lines.add(record.getMessage()));
    try (TestOutbox other =
        TestOutbox.builder()
            .setting("outbox.retry.max-attemps", "1")
            .setting("outbox.consumer.send-receipt.timeout", "5s")
            .build()) {
      other.observe(new Receipts());
      other.deliver();
      other.deliver();
    } finally {
      log.setFilter(null);
    }
    assertThat(lines)
        .containsExactly(
            "Nothing has read outbox.retry.max-attemps. Is it outbox.retry.max-attempts?");
  }

  @Test
  void anObjectWithNoDurableMethodIsRefused() {
    assertThatThrownBy(() -> outbox.observe(Receipts.class))
        .hasMessageContaining("java.lang.Class has no @Durable method");
  }

  @Test
  void aNestedTransactionSharesTheFateOfTheOuterOne() {
    Runnable inner = () -> outbox.inTransaction(() -> outbox.publish(new OrderPlaced("A-1")));
    Runnable failing =
        () ->
            outbox.inTransaction(
                () -> {
                  throw new ArithmeticException();
                });

    assertThatThrownBy(
            () ->
                outbox.inTransaction(
                    () -> {
                      inner.run();
                      failing.run();
                    }))
        .isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(
            () ->
                outbox.inTransaction(
                    () -> {
                      inner.run();
                      catchThrowable(failing::run);
                    }))
        .hasMessageContaining("rolls back")
        .hasCauseInstanceOf(ArithmeticException.class);
    assertThat(outbox.published(Object.class)).isEmpty();

    outbox.inTransaction(inner);
    assertThat(outbox.published(Object.class)).hasSize(1);
  }

  @Test
  void aGivenIdIsPublishedOnceWithinItsWindow() {
    Runnable publish = () -> outbox.publish(Envelope.of(new OrderPlaced("A-1")).id("x"));
    outbox.inTransaction(publish);
    outbox.inTransaction(publish);
    assertThat(outbox.published(OrderPlaced.class)).hasSize(1);

    outbox.advance(Duration.ofDays(30));
    outbox.inTransaction(publish);
    assertThat(outbox.published(OrderPlaced.class)).hasSize(2);
    outbox.deliver();
    assertThat(receipts.sent).hasSize(2);
  }

  @Test
  void onlyASubscriptionCanBeUnsubscribed() {
    List<String> json = new ArrayList<>();
    outbox
        .subscriptions()
        .subscribe(Subscription.json("raw").topics("orders"), (text, delivery) -> json.add(text));

    assertThat(outbox.subscriptions().unsubscribe("send-receipt")).isFalse();
    assertThat(outbox.subscriptions().unsubscribe("raw")).isTrue();
    assertThat(outbox.subscriptions().unsubscribe("raw")).isFalse();

    outbox.inTransaction(() -> outbox.publish(new OrderPlaced("A-1")));
    outbox.deliver();
    assertThat(receipts.sent).containsExactly("A-1");
    assertThat(json).isEmpty();
  }

  public static class Forgetful extends Receipts {
    void index(@Observes Batch<OrderPlaced> orders) {}
  }

  @Test
  void aBatchObserverThatIsNotDurableIsRefused() {
    assertThatThrownBy(() -> outbox.observe(new Forgetful()))
        .hasMessageContaining("Forgetful.index(Batch): Only a consumer gets a Batch");
  }

  @Test
  void aConsumerNeverJoinsTheTransactionOfTheTest() {
    outbox
        .subscriptions()
        .subscribe(
            Subscription.of("chain", OrderPlaced.class),
            (order, delivery) ->
                outbox.inTransaction(() -> outbox.publish(new ReceiptSent("A-1"))));
    outbox.inTransaction(() -> outbox.publish(new OrderPlaced("A-1")));

    assertThatThrownBy(
            () ->
                outbox.inTransaction(
                    () -> {
                      outbox.deliver();
                      throw new ArithmeticException();
                    }))
        .isInstanceOf(ArithmeticException.class);

    assertThat(outbox.published(ReceiptSent.class)).hasSize(1);
  }
}
