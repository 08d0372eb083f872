package io.outboxee.jpa.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.Schemas;
import io.outboxee.spi.Mark;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.support.text.Digests;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/** The JSON Schemas. A topic and a type are found by their digest, whatever the collation. */
record JdbcSchemas(KeptConnection connection) implements SchemaStore {

  @Override
  public List<Schemas.Version> newest() {
    return connection.call(sql -> sql.named("newest-schemas").list(JdbcSchemas::version));
  }

  @Override
  public List<Schemas.Version> versions(String topic, String type) {
    return connection.call(sql -> read(sql, topic, type));
  }

  @Override
  public boolean add(String topic, String type, int number, String json) {
    return connection.transact(
        sql -> {
          HeadRow.lock(sql, Mark.START);
          return read(sql, topic, type).stream().noneMatch(version -> version.number() == number)
              && sql.named("add-schema")
                      .with("subject", subject(topic, type))
                      .with("version", number)
                      .with("topic", topic)
                      .with("type", type)
                      .with("body", json.getBytes(UTF_8))
                      .run()
                  == 1;
        });
  }

  @Override
  public boolean remove(String topic, String type) {
    return connection.call(
        sql -> sql.named("remove-schema").with("subject", subject(topic, type)).run() > 0);
  }

  private static List<Schemas.Version> read(Sql sql, String topic, String type)
      throws SQLException {
    return sql.named("schema-versions")
        .with("subject", subject(topic, type))
        .list(JdbcSchemas::version);
  }

  private static String subject(String topic, String type) {
    return Digests.hex(topic + "\0" + type);
  }

  private static Schemas.Version version(ResultSet row) throws SQLException {
    return new Schemas.Version(
        row.getString("topic"),
        row.getString("event_type"),
        row.getInt("version"),
        new String(row.getBytes("body"), UTF_8),
        Instant.ofEpochMilli(row.getLong("added_at")));
  }
}
