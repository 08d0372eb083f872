package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.store.ConsumerStore;
import io.outboxee.spi.store.CursorStore;
import io.outboxee.spi.store.LogStore;
import io.outboxee.spi.store.OperatorSession;
import io.outboxee.spi.store.ParkedStore;
import io.outboxee.spi.store.RepairStore;
import io.outboxee.spi.store.SchemaStore;
import io.outboxee.spi.store.SearchStore;

/** A session on one kept connection. */
final class JdbcSession implements OperatorSession {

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
