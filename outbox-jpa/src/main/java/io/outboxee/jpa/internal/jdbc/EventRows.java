package io.outboxee.jpa.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.spi.Kind;
import io.outboxee.spi.Logged;
import io.outboxee.spi.Staged;
import io.outboxee.spi.StoredEvent;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Writes events to rows and reads them back. One reader serves one result, whose kinds it shares.
 */
final class EventRows {

  /** A result has few, and comparing their names is quicker than hashing them. */
  private final List<Known> kinds = new ArrayList<>();

  /** Where each column is, or 0. Finding them by name for each row is slow. */
  private final int[] indexes = new int[Column.values().length];

  private enum Column {
    EVENT_ID,
    TOPIC,
    EVENT_KEY,
    KEY_HASH,
    HEADERS,
    PAYLOAD,
    POSITION,
    TOKEN,
    PUBLISHED_AT,
    EVENT_TYPE,
    LINEAGE,
    FINGERPRINT
  }

  private record Known(String lineage, Kind kind) {}

  /** Binds one row of the staging insert, and returns the index of its last parameter. */
  static int bind(Dialect dialect, PreparedStatement insert, int before, Staged staged)
      throws SQLException {
    StoredEvent event = staged.event();
    Kind kind = event.kind();
    String headers = encode(event.headers());
    int index = before;
    insert.setLong(
        ++index,
        staged.deliverAt() == null ? 0 : staged.deliverAt().plusNanos(999_999).toEpochMilli());
    dialect.bindText(insert, ++index, Objects.requireNonNullElse(staged.identity(), ""));
    insert.setLong(++index, event.keyHash());
    insert.setInt(++index, event.partition());
    insert.setInt(++index, event.payload().length + headers.length());
    insert.setInt(++index, kind.fingerprint());
    dialect.bindText(insert, ++index, event.id());
    dialect.bindText(insert, ++index, kind.name());
    dialect.bindText(
        insert,
        ++index,
        kind.aliases().isEmpty()
            ? kind.className()
            : kind.className() + " " + String.join(" ", kind.aliases()));
    dialect.bindText(insert, ++index, event.topic());
    dialect.bindText(insert, ++index, event.key());
    dialect.bindText(insert, ++index, headers);
    insert.setBytes(++index, event.payload());
    return index;
  }

  Logged logged(ResultSet row) throws SQLException {
    var event =
        new StoredEvent(
            row.getString(at(row, Column.EVENT_ID)),
            kind(row),
            row.getString(at(row, Column.TOPIC)),
            row.getString(at(row, Column.EVENT_KEY)),
            row.getLong(at(row, Column.KEY_HASH)),
            decode(row.getString(at(row, Column.HEADERS))),
            row.getBytes(at(row, Column.PAYLOAD)));
    return new Logged(
        row.getLong(at(row, Column.POSITION)),
        row.getLong(at(row, Column.TOKEN)),
        row.getLong(at(row, Column.PUBLISHED_AT)),
        event);
  }

  Kind kind(ResultSet row) throws SQLException {
    String name = row.getString(at(row, Column.EVENT_TYPE));
    String lineage = row.getString(at(row, Column.LINEAGE));
    int fingerprint = row.getInt(at(row, Column.FINGERPRINT));
    for (Known known : kinds) {
      Kind kind = known.kind();
      if (kind.fingerprint() == fingerprint
          && kind.name().equals(name)
          && known.lineage().equals(lineage)) {
        return kind;
      }
    }
    List<String> names = List.of(lineage.split(" "));
    var kind = new Kind(name, names.get(0), names.subList(1, names.size()), fingerprint);
    kinds.add(new Known(lineage, kind));
    return kind;
  }

  @SuppressWarnings("EnumOrdinal") // It is only an index into this object's array.
  private int at(ResultSet row, Column column) throws SQLException {
    if (indexes[column.ordinal()] == 0) {
      indexes[column.ordinal()] = row.findColumn(column.name());
    }
    return indexes[column.ordinal()];
  }

  private static String encode(Map<String, String> headers) {
    var text = new StringJoiner("&");
    headers.forEach(
        (name, value) ->
            text.add(URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8)));
    return text.toString();
  }

  private static Map<String, String> decode(String text) {
    if (text.isEmpty()) {
      return Map.of();
    }
    return Arrays.stream(text.split("&"))
        .map(pair -> pair.split("=", 2))
        .collect(
            Collectors.toUnmodifiableMap(
                pair -> URLDecoder.decode(pair[0], UTF_8),
                pair -> pair.length < 2 ? "" : URLDecoder.decode(pair[1], UTF_8),
                (first, last) -> last));
  }
}
