package io.outboxee.jpa.internal.jdbc;

import io.outboxee.spi.LogStore;
import io.outboxee.spi.Mark;
import io.outboxee.spi.Receipts;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a database needs in Java beyond its SQL files. The defaults suit any database. */
class Dialect {

  private final String product;
  private final int oldestMajor;
  private final int oldestMinor;

  Dialect(String product, int oldestMajor, int oldestMinor) {
    this.oldestMinor = oldestMinor;
    this.product = product;
    this.oldestMajor = oldestMajor;
  }

  static Dialect of(DatabaseMetaData metadata) throws SQLException {
    Dialect dialect = named(metadata.getDatabaseProductName());
    int major = metadata.getDatabaseMajorVersion();
    int minor = metadata.getDatabaseMinorVersion();
    if (major < dialect.oldestMajor
        || (major == dialect.oldestMajor && minor < dialect.oldestMinor)) {
      throw unsupported(dialect.product + " " + major + "." + minor);
    }
    return dialect;
  }

  static Dialect named(String product) {
    return supported()
        .filter(dialect -> dialect.product.equalsIgnoreCase(product))
        .findAny()
        .orElseThrow(() -> unsupported(product));
  }

  private static Stream<Dialect> supported() {
    return Stream.of(new PostgreSql(), new Dialect("H2", 2, 2));
  }

  private static IllegalStateException unsupported(String database) {
    return new IllegalStateException(
        "The outbox does not support the database "
            + database
            + ". It supports "
            + supported()
                .map(
                    dialect ->
                        dialect.product
                            + " "
                            + dialect.oldestMajor
                            + "."
                            + dialect.oldestMinor
                            + " or later")
                .collect(Collectors.joining(", "))
            + ".");
  }

  /** The folder of its SQL files. */
  final String folder() {
    return product.toLowerCase(Locale.ROOT);
  }

  /** Whether several statements can travel in one request. */
  boolean sendsScripts() {
    return false;
  }

  /** Whether a migration has the schema to itself, so that a name that is taken is no race. */
  boolean migratesAtomically() {
    return false;
  }

  /** Sets up a connection that the library keeps. */
  Attachment attach(Sql sql) throws SQLException {
    return new Attachment();
  }

  /** Inserts the receipts that are missing, and then reads the epochs. */
  JdbcReceipts.Taken takeReceipts(Sql sql, List<Receipts.Receipt> receipts) throws SQLException {
    var taken = new JdbcReceipts.Taken();
    taken.readFrom(JdbcReceipts.bind(sql.named("missing-receipts"), receipts));
    List<Receipts.Receipt> missing =
        receipts.stream()
            .filter(receipt -> taken.positions.contains(receipt.event().position()))
            .toList();
    if (!missing.isEmpty()) {
      JdbcReceipts.bind(sql.named("insert-receipts"), missing).run();
    }
    taken.readFrom(JdbcReceipts.bind(sql.named("epochs"), receipts));
    return taken;
  }

  /** What lives exactly as long as one kept connection, which is dropped at its first error. */
  static class Attachment {

    /** The first committed rows of the staged table, by id. None may be left out. */
    List<StagedRow> pickStaged(Sql sql) throws SQLException {
      return sql.named("pick-staged").list(StagedRow::of);
    }

    /** The rows of the last pick up to this id are gone; all of them, for the highest long. */
    void movedUpTo(long id) {}

    /** A pass in one request, if the database can do that for the rows that are staged now. */
    Optional<LogStore.Pass> sequencePlain(Sql sql, Mark seen, long token, int readBytes)
        throws SQLException {
      return Optional.empty();
    }

    boolean hasSignals() {
      return false;
    }

    boolean awaitSignal(Sql sql, long millis) throws SQLException {
      return false;
    }

    /** Leaves the connection as the pool expects it. */
    void detach(Sql sql) throws SQLException {}
  }
}
