package io.outboxee.it.arquillian.mistakes;

import io.outboxee.Batch;
import io.outboxee.Delivery;
import io.outboxee.Durable;
import io.outboxee.EventType;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.SessionScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.enterprise.event.Reception;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.enterprise.inject.spi.EventMetadata;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.transaction.Transactional;
import java.io.Serializable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Everything that must fail a deployment. */
@ApplicationScoped
public class Mistakes {

  @EventType(name = "shop.order-placed")
  public record Impostor(String id) {}

  @EventType(topic = "two words")
  public record BadTopic(String id) {}

  @Inject Delivery stray;

  void plainBatch(@Observes Batch<OrderPlaced> events) {}

  @Durable("a")
  void qualified(@Observes @Named("big") OrderPlaced event) {}

  @Durable("b")
  void conditional(@Observes(notifyObserver = Reception.IF_EXISTS) OrderPlaced event) {}

  @Durable("c")
  void phased(@Observes(during = TransactionPhase.BEFORE_COMPLETION) OrderPlaced event) {}

  @Durable("d")
  void async(@ObservesAsync OrderPlaced event) {}

  @Durable("e")
  CompletionStage<String> future(@Observes OrderPlaced event) {
    return new CompletableFuture<>();
  }

  @Durable("f")
  @Transactional(Transactional.TxType.REQUIRES_NEW)
  public void apart(@Observes OrderPlaced event) {}

  @Durable("g")
  void metadata(@Observes OrderPlaced event, EventMetadata metadata) {}

  @Durable("h")
  void deaf(OrderPlaced event) {}

  @Durable("i")
  void everything(@Observes Object event) {}

  @Durable("twice")
  void first(@Observes OrderPlaced event) {}

  @SessionScoped
  public static class Session implements Serializable {
    @Durable("twice")
    void second(@Observes OrderPlaced event) {}
  }
}
