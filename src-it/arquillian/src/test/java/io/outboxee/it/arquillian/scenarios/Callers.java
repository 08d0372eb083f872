package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.arquillian.Waiting;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.naming.InitialContext;
import org.junit.jupiter.api.Test;

/** Publishing from code that is no request. */
public interface Callers {

  Shop shop();

  @Test
  default void aBeanThatManagesItsTransactionsPublishes() throws Exception {
    shop().errands.rollBackAndCommit(shop().order);

    assertThat(shop().seenBy("receipt")).containsExactly(shop().order);
  }

  @Test
  default void aTimerPublishes() {
    shop().reminders.remindOf(shop().ref);

    Waiting.eventually(() -> assertThat(shop().seenBy("receipt")).hasSize(1));
  }

  @Test
  default void aLambdaOnAManagedThreadPublishes() throws Exception {
    publishOn(InitialContext.doLookup("java:comp/DefaultManagedExecutorService"));
  }

  @Test
  default void aLambdaOnAThreadOfItsOwnPublishes() {
    publishOn(task -> new Thread(task).start());
  }

  private void publishOn(Executor executor) {
    Shop shop = shop();
    CompletableFuture.runAsync(() -> shop.counter.publish(shop.order), executor).join();

    assertThat(shop.seenBy("receipt")).containsExactly(shop.order);
  }
}
