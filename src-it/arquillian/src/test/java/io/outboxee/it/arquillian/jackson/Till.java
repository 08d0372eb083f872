package io.outboxee.it.arquillian.jackson;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.outboxee.Durable;
import io.outboxee.it.arquillian.lib.Seen;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

@ApplicationScoped
public class Till {

  @Produces
  @Singleton
  ObjectMapper mapper() {
    return new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
  }

  @Durable("till")
  void take(@Observes Paid paid, Seen seen) {
    seen.add("till", paid.getOrderId(), paid);
  }
}
