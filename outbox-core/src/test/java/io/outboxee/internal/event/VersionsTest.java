package io.outboxee.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.outboxee.Durable;
import io.outboxee.EventType;
import io.outboxee.internal.consumer.UnreadableEvent;
import io.outboxee.internal.jsonb.JsonbCodec;
import io.outboxee.internal.payload.EventClass;
import io.outboxee.spi.Kind;
import io.outboxee.spi.StoredEvent;
import jakarta.enterprise.event.Observes;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import jakarta.json.bind.config.PropertyNamingStrategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One version of an application publishes, and another reads. */
class VersionsTest {

  public interface Order {}

  public record Line(String itemName, int count) {}

  public record RenamedLine(String productName, int count) {}

  public record LongerLine(String itemName, int count, String giftNote) {}

  public enum Speed {
    SLOW
  }

  public enum MoreSpeeds {
    SLOW,
    FAST
  }

  @EventType(name = "order")
  public record First(String orderId, List<Line> lines) implements Order {}

  @EventType(name = "purchase", formerly = "order")
  public record Moved(String orderId, List<Line> lines) implements Order {}

  @EventType(name = "order")
  public record Added(String orderId, List<LongerLine> lines, String note) implements Order {}

  @EventType(name = "order")
  public record Removed(List<Line> lines) implements Order {}

  @EventType(name = "order")
  public record Renamed(String reference, List<Line> lines) implements Order {}

  @EventType(name = "order")
  public record RenamedBelow(String orderId, List<RenamedLine> lines) implements Order {}

  @EventType(name = "order")
  public record Pinned(@JsonbProperty("orderId") String reference, List<Line> lines)
      implements Order {}

  @EventType(name = "order")
  public record Retyped(int orderId, List<Line> lines) implements Order {}

  @EventType(name = "order")
  public record Slow(Speed speed) implements Order {}

  @EventType(name = "order")
  public record Fast(MoreSpeeds speed) implements Order {}

  @EventType(name = "order")
  public record BeforeTheInterface(String orderId) {}

  public static class Changed<T> implements Order {
    public T value;
  }

  @EventType(name = "order")
  public static class LineChanged extends Changed<Line> {}

  @EventType(name = "order")
  public static class RenamedLineChanged extends Changed<RenamedLine> {}

  @JsonbTypeInfo({
    @JsonbSubtype(alias = "card", type = Card.class),
    @JsonbSubtype(alias = "voucher", type = Voucher.class)
  })
  public interface Payment {}

  @JsonbTypeInfo({
    @JsonbSubtype(alias = "card", type = RenamedCard.class),
    @JsonbSubtype(alias = "voucher", type = SameVoucher.class)
  })
  public interface NewPayment {}

  public record Card(Integer amount) implements Payment {}

  public record Voucher(Integer amount) implements Payment {}

  public record RenamedCard(Integer total) implements NewPayment {}

  public record SameVoucher(Integer amount) implements NewPayment {}

  @EventType(name = "order")
  public record Paid(List<Payment> payments) implements Order {}

  @EventType(name = "order")
  public record PaidWithNote(List<Payment> payments, String note) implements Order {}

  @EventType(name = "order")
  public record NewPaid(List<NewPayment> payments) implements Order {}

  @EventType(name = "order")
  public record ByCard(Card card, Payment extra) implements Order {}

  static class Tree<T> {
    T value;

    class Node extends Tree<List<T>> {}
  }

  private static final AtomicBoolean INITIALISED = new AtomicBoolean();

  static final class Stranger {
    static {
      INITIALISED.set(true);
    }
  }

  private static final List<Line> LINES = List.of(new Line("tea", 2));
  private static final First FIRST = new First("s3cret", LINES);

  private final List<Order> read = new ArrayList<>();

  @Durable("orders")
  void take(@Observes Order order) {
    read.add(order);
  }

  static Stream<Jsonb> formats() {
    return Stream.of(
        JsonbCodec.defaultJsonb(),
        JsonbBuilder.create(),
        JsonbBuilder.create(
            new JsonbConfig()
                .withPropertyNamingStrategy(PropertyNamingStrategy.LOWER_CASE_WITH_UNDERSCORES)));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void addedAndRemovedFieldsAndFormerNamesAreRead(Jsonb jsonb) throws Exception {
    for (Class<?> version : List.of(Moved.class, Added.class, Removed.class)) {
      read(new Bench(jsonb), version, new Bench(jsonb).publish(FIRST));
    }

    assertThat(read)
        .containsExactly(
            new Moved("s3cret", LINES),
            new Added("s3cret", List.of(new LongerLine("tea", 2, null)), null),
            new Removed(LINES));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aRenamedFieldFailsVisiblyAtAnyDepth(Jsonb jsonb) {
    StoredEvent event = new Bench(jsonb).publish(FIRST);

    assertForOtherVersion(new Bench(jsonb), Renamed.class, event, "lacks the field 'reference'");
    assertForOtherVersion(new Bench(jsonb), RenamedBelow.class, event, "lacks the field 'product");
  }

  @Test
  void soDoesOneInTheArgumentOfAGenericSuperclass() {
    var changed = new LineChanged();
    changed.value = LINES.get(0);

    assertForOtherVersion(
        new Bench(), RenamedLineChanged.class, new Bench().publish(changed), "'productName'");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void soDoesOneWhoseOldNameAnotherSubtypeInItsListStillHas(Jsonb jsonb) throws Exception {
    List<Payment> payments = List.of(new Card(1), new Voucher(2));
    StoredEvent event = new Bench(jsonb).publish(new Paid(payments));

    assertForOtherVersion(new Bench(jsonb), NewPaid.class, event, "lacks the field 'total'");
    read(new Bench(jsonb), PaidWithNote.class, event);
    assertThat(read).containsExactly(new PaidWithNote(payments, null));
  }

  @Test
  void anObjectFromBeforeItsClassHadAnAliasIsNoRename() throws Exception {
    var old = new Kind("order", "Old", List.of(), 0);
    read(new Bench(), ByCard.class, event(old, "{\"card\":{\"amount\":1}}"));

    assertThat(read).containsExactly(new ByCard(new Card(1), null));
  }

  @Test
  void aTypeVariableThatStandsForItselfHasAShape() {
    assertThat(fingerprintOf(Tree.Node.class))
        .isEqualTo((int) StoredEvent.hash("{value:java.util.List<>;}"));
  }

  @Test
  void aConsumerOfASupertypeTakesEventsFromBeforeTheClassHadIt() {
    StoredEvent old = new Bench().publish(new BeforeTheInterface("A-1"));
    var reader = new Bench();
    reader.catalog.add(First.class);

    assertThat(reader.consumer(this).registration().interest().takes(old.kind(), old.topic()))
        .isTrue();
  }

  @Test
  void aRenamedFieldThatKeepsItsStoredNameIsRead() throws Exception {
    read(new Bench(), Pinned.class, new Bench().publish(FIRST));

    assertThat(read).containsExactly(new Pinned("s3cret", LINES));
  }

  @Test
  void anotherTypeOrAnUnknownConstantIsLeftToTheVersionThatKnowsIt() {
    assertForOtherVersion(
        new Bench(), Retyped.class, new Bench().publish(FIRST), "Retyped.orderId");
    assertForOtherVersion(
        new Bench(), Slow.class, new Bench().publish(new Fast(MoreSpeeds.FAST)), "read as Slow");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"orderId\":\"s3cret\",", "null", "", "[]"})
  void aCorruptPayloadOfThisVersionSpendsAttempts(String json) {
    StoredEvent corrupt = event(new Bench().publish(FIRST).kind(), json);

    assertThat(unreadable(new Bench(), First.class, corrupt).otherVersion()).isFalse();
  }

  @Test
  void aSubtypeThatNoCatalogHasIsFoundByItsClassName() throws Exception {
    read(new Bench(), Order.class, new Bench().publish(FIRST));

    assertThat(read).containsExactly(FIRST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.example.Newer", "io.outboxee.internal.event.VersionsTest$Stranger"})
  void anUnknownClassOrOneThatIsNoSubtypeIsNeverUsed(String className) {
    StoredEvent event = event(new Kind("new", className, List.of(Order.class.getName()), 0), "{}");

    assertForOtherVersion(new Bench(), Order.class, event, "formerly", "narrow", "discard");
    assertThat(INITIALISED).isFalse();
  }

  @Test
  void fingerprintsFollowFieldsAndNotClassNames() {
    assertThat(fingerprintOf(First.class))
        .as("stored rows depend on it")
        .isEqualTo(
            (int)
                StoredEvent.hash(
                    "{lines:java.util.List<{count:int;itemName:java.lang.String;}>;"
                        + "orderId:java.lang.String;}"))
        .isEqualTo(fingerprintOf(Moved.class))
        .isNotEqualTo(fingerprintOf(RenamedBelow.class));
  }

  private static int fingerprintOf(Class<?> type) {
    return EventClass.of(type).kind().fingerprint();
  }

  private void read(Bench reader, Class<?> version, StoredEvent event) throws Exception {
    reader.catalog.add(version);
    Bench.deliver(reader.consumer(this), event);
  }

  private void assertForOtherVersion(
      Bench reader, Class<?> version, StoredEvent event, String... message) {
    UnreadableEvent failure = unreadable(reader, version, event);
    assertThat(failure).hasMessageContainingAll(message);
    assertThat(failure.otherVersion()).isTrue();
  }

  private UnreadableEvent unreadable(Bench reader, Class<?> version, StoredEvent event) {
    UnreadableEvent failure =
        catchThrowableOfType(UnreadableEvent.class, () -> read(reader, version, event));
    assertThat(read).isEmpty();
    for (Throwable each = failure; each != null; each = each.getCause()) {
      assertThat(each).hasMessageNotContaining("s3cret");
    }
    return failure;
  }

  private static StoredEvent event(Kind kind, String json) {
    return new StoredEvent("1", kind, "orders", null, 1, Map.of(), json.getBytes(UTF_8));
  }
}
