package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.ConsumerStore;
import io.outboxee.spi.CursorStore;
import io.outboxee.spi.LogStore;
import io.outboxee.spi.ParkedStore;
import io.outboxee.spi.RepairStore;
import io.outboxee.spi.SchemaStore;
import io.outboxee.spi.SearchStore;
import io.outboxee.spi.Session;

/** A session on one kept connection. */
final class JdbcSession implements Session {

  private final KeptConnection connection;

  JdbcSession(Database database) {
    this.connection = new KeptConnection(database);
  }

  @Override
  public void prepare(boolean migrate) {
    new Migrator(connection).prepare(migrate);
  }

  @Override
  public LogStore log() {
    return new JdbcLog(connection);
  }

  @Override
  public ConsumerStore consumers() {
    return new JdbcConsumers(connection);
  }

  @Override
  public CursorStore cursors() {
    return new JdbcCursors(connection);
  }

  @Override
  public ParkedStore parked() {
    return new JdbcParked(connection);
  }

  @Override
  public SchemaStore schemas() {
    return new JdbcSchemas(connection);
  }

  @Override
  public SearchStore search() {
    return new JdbcSearch(connection);
  }

  @Override
  public RepairStore repairs() {
    return new JdbcRepairs(connection);
  }

  @Override
  public boolean hasSignals() {
    return connection.call(sql -> connection.attachment().hasSignals());
  }

  @Override
  public boolean awaitSignal(long millis) {
    return connection.call(sql -> connection.attachment().awaitSignal(sql, millis));
  }

  @Override
  public boolean hasFailed() {
    return connection.hasFailed();
  }

  @Override
  public void close() {
    connection.close();
  }
}
