package io.outboxee.it.bench.app;

import io.outboxee.Durable;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;

/**
 * {@link Consumer#EJB}. It has no transaction, so it differs from the observer only in being an
 * EJB.
 */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class EjbConsumer {

  @Inject Arrivals arrivals;

  @Durable(value = "ejb", topics = "ejb")
  public void consume(@Observes Sale sale) {
    arrivals.note(Consumer.EJB.name(), sale);
  }
}
