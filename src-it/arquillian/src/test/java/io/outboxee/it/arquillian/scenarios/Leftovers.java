package io.outboxee.it.arquillian.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.Envelope;
import io.outboxee.FailedEvent;
import io.outboxee.Failures;
import io.outboxee.it.arquillian.web.Sloppy;
import io.outboxee.it.arquillian.web.Sloppy.Chore;
import io.outboxee.it.arquillian.web.Sloppy.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What one call leaves on its thread does not reach the next. */
public interface Leftovers {

  /** More than the pool has connections. */
  int ROUNDS = 25;

  String LEFT_OPEN = "left a transaction open";

  Shop shop();

  @Test
  default void aTransactionThatIsLeftOpenFailsItsOwnCallAndNoOther() throws Throwable {
    Shop shop = shop();
    List<Job> messes = List.of(Job.BEGIN_AND_THROW, Job.BEGIN_AND_RETURN, Job.BEGIN_AND_DOOM);

    List<String> ids = alternate(shop, messes, Job.WRITE_IN_SERVICE, ROUNDS);

    assertThat(shop.books.count(shop.ref)).isEqualTo(3 * ROUNDS);
    assertThat(shop.books.count("mess " + shop.ref)).isZero();
    assertThat(errors(shop, "chores", ids))
        .hasSize(3 * ROUNDS)
        .allMatch(error -> error.lines().findFirst().orElseThrow().contains(LEFT_OPEN))
        .filteredOn(error -> error.contains("No such account"))
        .hasSize(ROUNDS);
  }

  /** The pool decides what becomes of the mess: Liberty's rolls it back, WildFly's commits it. */
  @Test
  default void aConnectionThatIsLeftWithoutAutoCommitDoesNotReachTheNextCall() throws Throwable {
    Shop shop = shop();

    alternate(
        shop, List.of(Job.LOCAL_AND_THROW, Job.LOCAL_AND_RETURN), Job.WRITE_IN_AUTO_COMMIT, ROUNDS);

    assertThat(shop.books.count(shop.ref)).isEqualTo(2 * ROUNDS);
  }

  @Test
  default void aTransactionTimeoutDoesNotReachTheNextCall() throws Throwable {
    Shop shop = shop();

    List<String> ids =
        alternate(shop, List.of(Job.SHORTEN_TIMEOUT), Job.WRITE_SLOWLY_IN_SERVICE, 1);

    assertThat(errors(shop, "chores", ids)).isEmpty();
    assertThat(shop.books.count(shop.ref)).isOne();
  }

  @Test
  default void neitherDoesAnInterruptOrAClassLoader() throws Throwable {
    Shop shop = shop();

    alternate(shop, List.of(Job.INTERRUPT, Job.SWAP_LOADER), Job.WRITE_IN_SERVICE, 5);

    assertThat(shop.seenBy("interrupted")).hasSize(20).containsOnly(false);
    assertThat(Set.copyOf(shop.seenBy("loader"))).hasSize(1);
    assertThat(shop.books.count(shop.ref)).isEqualTo(10);
  }

  @Test
  default void aPropagatorThatLeavesATransactionOpenFailsItsCall() throws Throwable {
    Shop shop = shop();
    var chore = new Chore(shop.ref, Job.WRITE_IN_SERVICE);
    var booking = new Sloppy.Booking(shop.ref);

    List<String> ids =
        shop.publish(
            Envelope.of(chore).header(Sloppy.BEGIN, ""),
            chore,
            Envelope.of(booking).header(Sloppy.BEGIN, ""),
            booking);

    assertThat(errors(shop, "chores", ids)).singleElement().asString().contains(LEFT_OPEN);
    assertThat(errors(shop, "bookings", ids)).singleElement().asString().contains(LEFT_OPEN);
    assertThat(shop.books.count(shop.ref)).isEqualTo(2);
  }

  @Test
  default void aCallThatFailsAfterItsEventWasErasedLeavesNoError() throws Throwable {
    Shop shop = shop();
    var chore = Envelope.of(new Chore(shop.ref, Job.WRITE_IN_SERVICE)).key(shop.ref);

    List<String> ids =
        shop.publish(Envelope.of(new Chore(shop.ref, Job.BE_ERASED_AND_THROW)).key(shop.ref));
    assertThat(errors(shop, "chores", ids)).isEmpty();
    shop.publish(chore);

    assertThat(shop.seenBy("loader")).hasSize(2);
    assertThat(shop.books.count(shop.ref)).isOne();
  }

  /** Has each mess followed by correct work, and waits until all of that has run. */
  private static List<String> alternate(Shop shop, List<Job> messes, Job work, int rounds)
      throws Throwable {
    List<Chore> chores = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      for (Job mess : messes) {
        chores.add(new Chore(shop.ref, mess));
        chores.add(new Chore(shop.ref, work));
      }
    }
    List<String> ids = shop.publish(chores.toArray());
    assertThat(shop.seenBy("loader")).hasSameSizeAs(chores);
    return ids;
  }

  /** The errors of those of these events that are dead. */
  private static List<String> errors(Shop shop, String consumer, List<String> ids) {
    shop.seenBy(consumer);
    return shop.admin.find(Failures.dead(consumer), 1000).stream()
        .filter(dead -> ids.contains(dead.event().id()))
        .map(FailedEvent::error)
        .toList();
  }
}
