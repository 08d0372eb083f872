package io.outboxee.internal.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.Batch;
import io.outboxee.ContextPropagator;
import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.Envelope;
import io.outboxee.EventType;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Route;
import io.outboxee.internal.consumer.Router;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.node.Demarcation;
import io.outboxee.node.DurableMethods;
import io.outboxee.spi.StoredEvent;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Registration;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsumersTest {

  @EventType(name = "parcel", formerly = "packet")
  public sealed interface Parcel {}

  @EventType(name = "packed", topic = "depot")
  public record Packed(int number) implements Parcel {}

  public record Shipped(int number) implements Parcel {}

  public interface Holder<T> {}

  private final Bench bench = new Bench();
  private final List<Object> calls = new ArrayList<>();

  class Tracker {
    @Durable(value = "tracker", formerly = "follower", concurrency = 3)
    void any(@Observes Parcel parcel, Delivery delivery) {
      calls.add(delivery.topic());
    }

    @Durable(value = "tracker", topics = "depot", from = Durable.From.OLDEST_RETAINED)
    @Transactional
    void packed(@Observes Packed parcel) {
      calls.add(parcel);
    }
  }

  class Indexer {
    @Durable(
        value = "indexer",
        topics = {"depot", "Shipped"})
    void index(@Observes Batch<? extends Parcel> parcels) {
      calls.addAll(parcels);
      calls.add(parcels.delivery(parcels.size() - 1).type());
    }
  }

  @Test
  void methodsThatShareANameAreOneConsumer() {
    ConsumerSpec tracker = bench.consumer(new Tracker());

    Interest interest =
        Interest.of(List.of("parcel", "packet", "packed", Shipped.class.getName()), List.of())
            .union(Interest.of(List.of("packed"), List.of("depot")));
    assertThat(tracker.registration())
        .isEqualTo(
            new Registration(
                "tracker", List.of("follower"), interest, Durable.From.OLDEST_RETAINED, false));
    assertThat(tracker.settings().concurrency()).isEqualTo(3);
  }

  @Test
  void allMatchingMethodsRunAsOneDeliveryInATransactionIfOneNeedsIt() throws Exception {
    ConsumerSpec tracker = bench.consumer(new Tracker());
    StoredEvent both = bench.publish(new Packed(1));
    StoredEvent one = bench.publish(Envelope.of(new Packed(2)).topic("road"));
    Bench.deliver(tracker, both);
    Bench.deliver(tracker, one);

    assertThat(calls).containsExactly("depot", new Packed(1), "road");
    assertThat(tracker.router().route(both).transactional()).isTrue();
    assertThat(tracker.router().route(one).transactional()).isFalse();
    assertThat(tracker.router().route(one).mayShareCall(one, one)).isFalse();
  }

  @Test
  void aBatchHoldsAllSubtypes() throws Exception {
    ConsumerSpec indexer = bench.consumer(new Indexer());
    StoredEvent shipped = bench.publish(new Shipped(1));
    StoredEvent packed = bench.publish(new Packed(2));
    Bench.deliver(indexer, shipped, packed);

    assertThat(calls).containsExactly(new Shipped(1), new Packed(2), "packed");
    assertThat(indexer.router().route(shipped)).isSameAs(indexer.router().route(packed));
    assertThat(indexer.router().route(shipped).mayShareCall(shipped, packed)).isTrue();
  }

  @Test
  void aTopicThatOnlyAnotherVersionTakesIsLeftToIt() {
    Router router = bench.consumer(new Indexer()).router();

    assertThatThrownBy(() -> router.route(bench.publish(Envelope.of(new Packed(1)).topic("road"))))
        .isInstanceOfSatisfying(UnreadableEvent.class, it -> assertThat(it.otherVersion()).isTrue())
        .hasMessageContainingAll("no method for it on the topic road", "OutboxAdmin.narrow");
  }

  class Tracing implements ContextPropagator {
    private final String name;

    Tracing(String name) {
      this.name = name;
    }

    @Override
    public Map<String, String> capture() {
      return Map.of(name, "captured");
    }

    @Override
    public AutoCloseable restore(Map<String, String> headers) {
      if (headers.get(name).equals("broken")) {
        throw new IllegalStateException(name);
      }
      calls.add(name + "=" + headers.get(name));
      return () -> calls.add("/" + name);
    }
  }

  @Test
  void propagatorsNestAroundTheCallAndSplitBatches() throws Exception {
    Bench traced = new Bench(List.of(new Tracing("a"), new Tracing("b")), List.of());
    ConsumerSpec indexer = traced.consumer(new Indexer());
    StoredEvent event = traced.publish(Envelope.of(new Packed(1)).header("b", "given"));
    Bench.deliver(indexer, event);

    assertThat(calls).containsExactly("a=captured", "b=given", new Packed(1), "packed", "/b", "/a");
    assertThat(indexer.router().route(event).mayShareCall(event, traced.publish(new Packed(2))))
        .isFalse();
  }

  @Test
  void aPropagatorThatFailsHasTheEarlierOnesTakenDown() {
    Bench traced = new Bench(List.of(new Tracing("a"), new Tracing("b")), List.of());
    StoredEvent event = traced.publish(Envelope.of(new Packed(1)).header("b", "broken"));

    assertThatThrownBy(() -> Bench.deliver(traced.consumer(new Indexer()), event)).hasMessage("b");
    assertThat(calls).containsExactly("a=captured", "/a");
  }

  @Test
  void aCallGetsAContextClassLoaderThatSeesItsConsumer() throws Exception {
    StoredEvent event = bench.publish(new Packed(1));
    Route route = bench.consumer(new Tracker()).router().route(event);
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
    try {
      try (AutoCloseable call = route.enter(event)) {
        assertThat(thread.getContextClassLoader()).isSameAs(Tracker.class.getClassLoader());
      }
      assertThat(thread.getContextClassLoader()).isSameAs(ClassLoader.getPlatformClassLoader());
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  static class Wrong {
    @Durable("two words")
    void name(@Observes Packed event) {}

    @Durable(value = "a", topics = "x,y")
    void topic(@Observes Packed event) {}

    @Durable(value = "b", concurrency = 1001)
    void concurrency(@Observes Packed event) {}

    @Durable(value = "c", maxAttempts = -1)
    void attempts(@Observes Packed event) {}

    @Durable("d")
    void platform(@Observes Batch<String> events) {}

    @Durable("e")
    void generic(@Observes Holder<String> event) {}

    @Durable("f")
    void delivery(@Observes Batch<Packed> events, Delivery delivery) {}

    @Durable(value = "g", formerly = "a")
    void former(@Observes Packed event) {}

    @Durable(value = "h", concurrency = 1)
    void one(@Observes Packed event) {}

    @Durable(value = "h", concurrency = 2)
    void two(@Observes Holder<?> event) {}
  }

  @Test
  void allMistakesAreReportedAtOnce() {
    assertThatThrownBy(() -> bench.events.consumersOf(DurableMethods.of(new Wrong())))
        .hasMessageContainingAll(
            "Wrong.name(Packed): The consumer's name is 'two words'",
            "Wrong.topic(Packed): A topic is 'x,y'",
            "Wrong.concurrency(Packed): Its concurrency is 1001",
            "Wrong.attempts(Packed): Its maxAttempts is -1",
            "Wrong.platform(Batch): It observes java.lang.String",
            "Wrong.generic(Holder): It observes",
            "Wrong.delivery(Batch, Delivery): A batch has no single Delivery",
            "Wrong.former(Packed): The name 'a' is taken",
            "Wrong.two(Holder): Its concurrency is 2, but another method")
        .message()
        .hasLineCount(9);
  }

  @Retention(RetentionPolicy.RUNTIME)
  @Transactional
  @interface Service {}

  @Service
  static class Bean {
    public void plain() {}

    @Transactional(Transactional.TxType.SUPPORTS)
    public void other() {}
  }

  @Stateless
  static class Ejb {
    public void plain() {}

    @TransactionAttribute(TransactionAttributeType.NEVER)
    public void other() {}
  }

  @Stateless
  @TransactionManagement(TransactionManagementType.BEAN)
  static class OwnTransactions {
    public void plain() {}
  }

  @ParameterizedTest
  @CsvSource({
    "Bean, plain, JOINS",
    "Bean, other, NONE",
    "Ejb, plain, JOINS",
    "Ejb, other, NONE",
    "OwnTransactions, plain, NONE"
  })
  void theNearestAnnotationDecidesTheTransaction(String bean, String method, Demarcation expected)
      throws Exception {
    Class<?> type = Class.forName(getClass().getName() + "$" + bean);
    var onClass = List.of(type.getAnnotations());

    assertThat(Demarcation.of(List.of(type.getMethod(method).getAnnotations()), onClass, onClass))
        .isEqualTo(expected);
  }
}
