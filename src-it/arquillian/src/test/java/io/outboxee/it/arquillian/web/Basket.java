package io.outboxee.it.arquillian.web;

import io.outboxee.Outbox;
import jakarta.enterprise.context.SessionScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.EventMetadata;
import jakarta.inject.Inject;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Ordinary CDI, in a scope that passivates. The decorator on {@code Event} must not show. */
@SessionScoped
public class Basket implements Serializable {

  @Inject Outbox outbox;
  @Inject Event<List<String>> changes;

  public List<String> change() {
    List<String> observed = new ArrayList<>();
    changes.fire(observed);
    return observed;
  }

  static void observe(@Observes List<String> change, EventMetadata metadata) {
    change.add(metadata.getInjectionPoint().getMember().getName());
  }
}
