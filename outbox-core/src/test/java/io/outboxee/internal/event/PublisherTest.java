package io.outboxee.internal.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.outboxee.Envelope;
import io.outboxee.EventKey;
import io.outboxee.EventType;
import io.outboxee.PublishValidator;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;

class PublisherTest {

  @EventType(name = "shop.event", topic = "shop", formerly = "old.event")
  public interface ShopEvent {}

  @EventType(name = "shop.placed", formerly = "old.placed")
  public record Placed(@EventKey String id) implements ShopEvent, java.io.Serializable {}

  public record Note(String text) {}

  public record Tree(List<Tree> below) {}

  public interface Keyed {
    @EventKey
    UUID getOwner();
  }

  public static class Owned implements Keyed {
    public UUID owner = new UUID(0, 7);

    @Override
    public UUID getOwner() {
      return owner;
    }
  }

  public record TwoKeys(@EventKey String a, @EventKey String b) {}

  public record ArrayKey(@EventKey int[] id) {}

  public record Box<T>(T value) {}

  private final Bench bench = new Bench();

  @Test
  void anEventCarriesItsNamesAndThoseOfItsSupertypes() {
    StoredEvent event = bench.publish(new Placed("7"));

    assertThat(event.kind().name()).isEqualTo("shop.placed");
    assertThat(event.kind().aliases()).containsExactly("old.placed", "shop.event", "old.event");
    assertThat(event.topic()).isEqualTo("shop");
    assertThat(event.key()).isEqualTo("7");
    assertThat(event.keyHash()).isEqualTo(StoredEvent.hash("7"));
    assertThat(event.json()).isEqualTo("{\"id\":\"7\"}");
  }

  @Test
  void aPlainClassIsNamedAfterItself() {
    StoredEvent event = bench.publish(new Note(null));

    assertThat(event.kind().name()).isEqualTo(Note.class.getName());
    assertThat(event.topic()).isEqualTo("Note");
    assertThat(event.key()).isNull();
    assertThat(event.json()).isEqualTo("{\"text\":null}");
  }

  @Test
  void theKeyMayBeAGetterOfAnInterface() {
    assertThat(bench.publish(new Owned()).key()).isEqualTo(new UUID(0, 7).toString());
  }

  @Test
  void anEnvelopeWinsOverTheClass() {
    Instant due = Instant.parse("2030-01-01T00:00:00Z");
    String id =
        bench.outbox.publish(
            Envelope.of(new Placed("7")).key("k").topic("t").id("i").deliverAt(due));

    Staged staged = bench.staged.get(0);
    assertThat(List.of(id, staged.event().key(), staged.event().topic()))
        .containsExactly("i", "k", "t");
    assertThat(staged.deliverAt()).isEqualTo(due);
    assertThat(staged.givenId()).isTrue();
  }

  @Test
  void idsAndKeylessHashesAreUniqueAcrossThreadsAndNodesAndSpreadOverPartitions() {
    Ids[] nodes = {new Ids(), new Ids()};
    int count = 100_000;

    assertThat(IntStream.range(0, count).parallel().mapToObj(i -> nodes[i % 2].nextId()).distinct())
        .hasSize(count);
    long[] hashes =
        IntStream.range(0, count).parallel().mapToLong(i -> nodes[i % 2].keyHash(null)).toArray();
    assertThat(LongStream.of(hashes).distinct().count()).isEqualTo(count);
    assertThat(
            LongStream.of(hashes)
                .boxed()
                .collect(Collectors.groupingBy(StoredEvent::partitionOf, Collectors.counting()))
                .values())
        .allMatch(share -> share > count / StoredEvent.PARTITIONS * 0.8);
    assertThat(UUID.fromString(nodes[0].nextId()).variant()).isEqualTo(2);
  }

  @Test
  void validatorsSeeTheCompleteEventAndMayRefuseIt() {
    List<Object> seen = new ArrayList<>();
    var refusal = new IllegalStateException("No");
    PublishValidator validator =
        (envelope, type, json) -> {
          seen.addAll(List.of(envelope.key(), envelope.topic(), type, json));
          throw refusal;
        };
    Bench guarded = new Bench(List.of(), List.of(validator));

    assertThatThrownBy(() -> guarded.publish(new Placed("7"))).isSameAs(refusal);
    assertThat(seen).containsExactly("7", "shop", "shop.placed", "{\"id\":\"7\"}");
    assertThat(guarded.staged).isEmpty();
  }

  @Test
  void whatIsAtEachLimitIsAccepted() {
    Envelope envelope =
        withHeaders(64).key("🔑".repeat(127) + "k").id("i".repeat(255)).topic("é".repeat(255));
    bench.publish(envelope);
    bench.publish(note().header("h", "v".repeat(16_383)).deliverAt(Instant.EPOCH));
    bench.publish(tree(50));
    bench.publish(new Note("[{\\\"".repeat(200)));

    assertThat(bench.staged).hasSize(4);
  }

  @Test
  void thePayloadLimitCountsBytes() {
    Bench small = new Bench(Map.of("outbox.max-payload", "1KiB"));
    int room = 1024 - "{\"text\":\"\"}".length();

    assertThat(small.publish(new Note("x".repeat(room))).payload()).hasSize(1024);
    assertThatThrownBy(() -> small.publish(new Note("x".repeat(room - 1) + "é")))
        .hasMessageContainingAll("1024 bytes", "outbox.max-payload");
  }

  @Test
  void aHugePayloadIsRefusedWithoutBeingWritten() {
    List<Tree> endless = Collections.nCopies(Integer.MAX_VALUE, new Tree(List.of()));

    assertThatThrownBy(() -> bench.publish(new Tree(endless)))
        .hasMessageContaining("4194304 bytes");
  }

  static Stream<Arguments> refused() {
    List<Tree> loop = new ArrayList<>();
    loop.add(new Tree(loop));
    return Stream.of(
        arguments(note().key("k".repeat(256)), "The key has 256 characters. The limit is 255."),
        arguments(new Placed("k".repeat(256)), "The limit is 255"),
        arguments(note().key("a\0"), "The key has NUL"),
        arguments(note().key("a\ud83d"), "half a surrogate pair at index 1"),
        arguments(note().id("i".repeat(256)), "The id has 256 characters"),
        arguments(note().id(" "), "The id is blank"),
        arguments(note().topic("t".repeat(256)), "The topic has 256 characters"),
        arguments(note().topic(""), "one or more letters"),
        arguments(note().topic("a,b"), "The topic is 'a,b'"),
        arguments(note().topic("*"), "The topic is '*'"),
        arguments(note().topic("a\nb"), "The topic is 'a?b'"),
        arguments(withHeaders(65), "65 headers. The limit is 64"),
        arguments(note().header("h", "v".repeat(16_384)), "limit of 16384 characters"),
        arguments(note().header("h", "\0"), "The value of a header has NUL"),
        arguments(note().header("", "v"), "empty name"),
        arguments(note().deliverAt(Instant.MAX), "to 9999-12-31T23:59:59Z"),
        arguments(note().deliverAt(Instant.MIN), "from 1970"),
        arguments(tree(51), "limit of 100 levels"),
        arguments(tree(100_000), "limit of 100 levels"),
        arguments(loop.get(0), "back to itself"),
        arguments(Envelope.of(note()), "is an Envelope too"),
        arguments("text", "java.lang.String is not a class of the application"),
        arguments(new Note[0], "is not a class of the application"),
        arguments(new ShopEvent() {}, "is anonymous"),
        arguments(new Box<>("x"), "is generic"),
        arguments(new TwoKeys("1", "2"), "@EventKey on a and b"),
        arguments(new ArrayKey(new int[0]), "int[], which has no toString()"));
  }

  @Test
  void whatIsOverALimitIsRefusedWithTheLimit() {
    // Not a parameterized test, which would print the events that have no end.
    refused()
        .map(Arguments::get)
        .forEach(
            row ->
                assertThatIllegalArgumentException()
                    .as((String) row[1])
                    .isThrownBy(() -> bench.outbox.publish(row[0]))
                    .withMessageContaining((String) row[1]));

    assertThat(bench.staged).isEmpty();
  }

  private static Envelope note() {
    return Envelope.of(new Note("n"));
  }

  private static Envelope withHeaders(int count) {
    Envelope envelope = note();
    for (int i = 0; i < count; i++) {
      envelope = envelope.header("h" + i, "v");
    }
    return envelope;
  }

  /** Each level is an object and an array. */
  private static Tree tree(int levels) {
    Tree tree = new Tree(List.of());
    for (int i = 1; i < levels; i++) {
      tree = new Tree(List.of(tree));
    }
    return tree;
  }
}
