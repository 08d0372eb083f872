package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.arquillian.web.Consumers;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An operator's calls run on connections of their own, which they give back. */
public interface Operating {

  /** The pool's twenty connections, less the two that a node keeps. */
  int FREE_CONNECTIONS = 18;

  Shop shop();

  @Test
  default void anOperatorsChangeOutlastsTheRollbackOfItsCaller() throws Throwable {
    Shop shop = shop();
    try {
      shop.rollBack(
          () -> {
            shop.outbox.publish(shop.order);
            shop.outbox.flush();
            shop.admin.pause("receipt");
          });

      assertThat(shop.admin.status("receipt").paused()).isTrue();
    } finally {
      shop.admin.resume("receipt");
    }
    assertThat(shop.seenBy("receipt")).isEmpty();
  }

  @Test
  default void theApplicationGetsTheConnectionsThatOperatorsHaveUsed() throws Exception {
    Shop shop = shop();
    shop.admin.status();
    shop.admin.causes("receipt");

    List<Connection> taken = new ArrayList<>();
    try {
      while (taken.size() < FREE_CONNECTIONS) {
        taken.add(Consumers.dataSource().getConnection());
      }
      assertThat(taken).allSatisfy(connection -> assertThat(connection.isValid(5)).isTrue());
    } finally {
      for (Connection connection : taken) {
        connection.close();
      }
    }
  }
}
