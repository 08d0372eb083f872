package io.outboxee.it.arquillian.ejb;

import io.outboxee.Outbox;
import io.outboxee.it.arquillian.lib.OrderPlaced;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.Timeout;
import jakarta.ejb.Timer;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import jakarta.inject.Inject;
import java.math.BigDecimal;

/** Publishes from a timer. */
@Stateless
public class Reminders {

  @Inject Outbox outbox;
  @Resource TimerService timers;

  public void remindOf(String orderId) {
    timers.createSingleActionTimer(1, new TimerConfig(orderId, false));
  }

  @Timeout
  void remind(Timer timer) {
    outbox.publish(new OrderPlaced((String) timer.getInfo(), BigDecimal.ONE));
  }
}
