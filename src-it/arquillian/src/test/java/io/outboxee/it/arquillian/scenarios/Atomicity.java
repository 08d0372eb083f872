package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.Envelope;
import io.outboxee.it.arquillian.ejb.Entry;
import io.outboxee.it.arquillian.web.Closing;
import io.outboxee.it.arquillian.web.Consumers;
import io.outboxee.it.arquillian.web.Sloppy;
import jakarta.transaction.RollbackException;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** No row commits without its event, whatever the application does with its transaction. */
public interface Atomicity {

  Shop shop();

  @Test
  default void anImportThatRollsOneRowBackKeepsTheEventsOfTheOthers() throws Throwable {
    Shop shop = shop();

    shop.commit(() -> importRows(shop, 150, row -> row == 99));

    assertThat(shop.books.count(shop.ref)).isEqualTo(149);
    assertThat(shop.seenBy("steps")).containsAll(numbers(150, row -> row != 99));
  }

  @Test
  default void anImportFailsIfItsSavepointsHaveTakenEventsOfOtherRows() {
    Shop shop = shop();

    assertThatThrownBy(() -> shop.commit(() -> importRows(shop, 3000, row -> row > 0)))
        .isInstanceOf(RollbackException.class);

    assertThat(shop.books.count(shop.ref)).isZero();
    assertThat(shop.seenBy("steps")).isEmpty();
  }

  @Test
  default void afterAFlushEventsFollowSavepoints() throws Throwable {
    Shop shop = shop();

    shop.commit(
        () -> {
          shop.outbox.publish(shop.order);
          shop.outbox.flush();
          importRows(shop, 150, row -> row % 3 == 0);
        });

    assertThat(shop.books.count(shop.ref)).isEqualTo(100);
    assertThat(shop.seenBy("steps")).isEqualTo(numbers(150, row -> row % 3 != 0));
    assertThat(shop.seenBy("receipt")).containsExactly(shop.order);
  }

  @Test
  default void anEventThatIsRefusedJustBeforeTheCommitRollsItBack() {
    Shop shop = shop();
    List<Runnable> refusals =
        List.of(
            () -> shop.outbox.publish(new Entry("an entity")),
            () -> shop.outbox.publish(Envelope.of(shop.order).topic("closed")),
            () -> shop.events.fire(new Consumers.Step(shop.ref, 1)));

    for (Runnable refusal : refusals) {
      assertThatThrownBy(() -> writeAndFinally(shop, refusal))
          .isInstanceOf(RollbackException.class);
    }

    assertThat(shop.books.count(shop.ref)).isZero();
  }

  @Test
  default void otherwiseAnObserverBeforeTheCommitBehavesAsCdiSays() throws Throwable {
    Shop shop = shop();

    writeAndFinally(shop, () -> shop.outbox.publish(shop.order));
    writeAndFinally(shop, () -> assertThatThrownBy(() -> shop.outbox.publish(new Entry("x"))));
    writeAndFinally(shop, () -> Integer.parseInt("no event is involved"));

    assertThat(shop.books.count(shop.ref)).isEqualTo(3);
    assertThat(shop.seenBy("receipt")).containsExactly(shop.order);
    assertThat(shop.seenBy("closing")).hasSize(3).containsOnly(Closing.Finally.class);
  }

  /** PostgreSQL fails every later statement, and InnoDB would begin a new transaction. */
  @Test
  default void aDeadlockVictimThatGoesOnCommitsNothing() throws Throwable {
    Shop shop = shop();
    var deadlock = new Deadlock(Consumers.dataSource());

    assertThatThrownBy(
            () ->
                shop.commit(
                    () -> {
                      deadlock.lose();
                      shop.outbox.publish(shop.order);
                    }))
        .isInstanceOf(RollbackException.class);

    assertThat(shop.seenBy("receipt")).isEmpty();
  }

  private static void writeAndFinally(Shop shop, Runnable work) throws Throwable {
    shop.commit(
        () -> {
          shop.books.write(shop.ref);
          shop.events.fire(new Closing.Finally(shop.ref, work));
        });
  }

  /** Writes each row and its event inside a savepoint, and rolls some of those back. */
  private static void importRows(Shop shop, int rows, IntPredicate undone) throws Exception {
    try (Connection connection = Consumers.dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      for (int row = 0; row < rows; row++) {
        statement.execute("savepoint one_row");
        Sloppy.insert(connection, shop.ref);
        shop.outbox.publish(new Consumers.Step(shop.ref, row));
        if (undone.test(row)) {
          statement.execute("rollback to savepoint one_row");
        }
        statement.execute("release savepoint one_row");
      }
    }
  }

  private static List<Integer> numbers(int count, IntPredicate kept) {
    return IntStream.range(0, count).filter(kept).boxed().toList();
  }
}
