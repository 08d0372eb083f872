package io.outboxee.it.arquillian.mistakes;

import io.outboxee.Durable;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.event.Observes;

@Stateless
public class MistakenEjb {

  @Durable("k")
  @Asynchronous
  public void later(@Observes OrderPlaced event) {}

  @Durable("l")
  @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
  public void apart(@Observes OrderPlaced event) {}
}
