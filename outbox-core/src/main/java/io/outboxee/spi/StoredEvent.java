package io.outboxee.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.support.text.Digests;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An event as it is stored.
 *
 * @param keyHash stands for the key wherever order matters; random for an event without a key
 * @param payload JSON in UTF-8, shared and never changed
 */
@SuppressWarnings("ArrayRecordComponent")
public record StoredEvent(
    String id,
    Kind kind,
    String topic,
    @Nullable String key,
    long keyHash,
    Map<String, String> headers,
    byte[] payload) {

  /** How many partitions keys hash into. Stored cursors depend on it. */
  public static final int PARTITIONS = 16;

  /** The longest id, key, topic, type name or consumer name, in UTF-16 units. */
  public static final int MAX_NAME = 255;

  /** What a topic, or the name of a type or a consumer, is made of. */
  public static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}._$:-]+");

  /** The most that a kind's class name and aliases may take together, with a space between each. */
  public static final int MAX_LINEAGE = 4000;

  /** The header that only events from another application have. It names that application. */
  public static final String SOURCE = "outbox.source";

  /** The topic of a tombstone, which no event can be published on and nobody takes. */
  public static final String ERASED = "";

  /**
   * The type of the entry that tells every node to end someone's streams. It has the topic of a
   * tombstone, but never was an event.
   */
  public static final String REVOCATION = "outbox.close-streams";

  private static final int OVERHEAD = 400;

  /** The hash of a key. Stored rows depend on it. */
  public static long hash(String key) {
    return ByteBuffer.wrap(Digests.sha256(key)).getLong();
  }

  /** The partition of a key's hash. */
  public static int partitionOf(long keyHash) {
    return Math.floorMod(keyHash, PARTITIONS);
  }

  /** The partition of this event. */
  public int partition() {
    return partitionOf(keyHash);
  }

  /** About how many bytes the event takes in memory. */
  public int weight() {
    int weight = OVERHEAD + payload.length;
    for (var header : headers.entrySet()) {
      weight += header.getKey().length() + header.getValue().length();
    }
    return weight;
  }

  /** The payload as text. */
  public String json() {
    return new String(payload, UTF_8);
  }

  @Override
  public String toString() {
    return kind.name() + " " + id;
  }
}
