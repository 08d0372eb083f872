package io.outboxee.jpa.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What can be checked of each database without a connection. */
class DialectTest {

  private static final String SUPPORTED =
      "It supports PostgreSQL 13.0 or later, MariaDB 10.11 or later, MySQL 8.4 or later,"
          + " SQL Server 2019 or later and Azure SQL, H2 2.2 or later";

  static Stream<String> databases() {
    return Dialect.supported().map(Dialect::folder);
  }

  @ParameterizedTest
  @MethodSource("databases")
  void eachFileRecordsItsOwnChecksum(String database) {
    for (Migration migration : Migration.of(Dialect.named(database))) {
      List<String> statements = migration.statements();
      assertThat(statements.get(statements.size() - 1))
          .startsWith(
              "insert into outbox_migration values (%d, '%s', "
                  .formatted(migration.version(), migration.checksum()));
    }
  }

  /** Users' databases have these checksums, so a change of the tables needs a new migration. */
  @ParameterizedTest
  @CsvSource({
    "postgresql, b29a2675872c53b3",
    "mysql, f4cbf380e9d834b7",
    "sqlserver, 6fc91a7286a49559",
    "h2, e0223b7f3c0bcfbb"
  })
  void theFirstMigrationNeverChanges(String database, String checksum) {
    assertThat(Migration.of(Dialect.named(database)).get(0).checksum()).isEqualTo(checksum);
  }

  /** PostgreSQL needs no mark on a receipt, and keeps the transaction of a staged row. */
  @ParameterizedTest
  @MethodSource("databases")
  void allHaveTheSameTablesColumnsAndIndexes(String database) {
    assertThat(namesIn(database)).containsExactlyInAnyOrderElementsOf(namesIn("postgresql"));
  }

  private static List<String> namesIn(String database) {
    return Pattern.compile(
            "(?m)(?:create table|(?<!alter )index)(?: if not exists)? (\\w+)|^  (?!index|primary|with)(\\w+)")
        .matcher(Migration.script(database, "", ""))
        .results()
        .map(name -> name.group(1) == null ? name.group(2) : name.group(1))
        .filter(name -> !name.equals("mark") && !name.endsWith("xact"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "PostgreSQL, 13.0, postgresql",
    "MariaDB, 10.11.19-MariaDB-0+deb12u1, mariadb",
    "MySQL, 11.4.2-MariaDB, mariadb",
    "MySQL, 9.0.1, mysql",
    "Microsoft SQL Server, 12.00.2000, sqlserver"
  })
  void aDatabaseIsKnownByItsConnection(String product, String version, String folder) {
    assertThat(Dialect.of(product, version).folder()).isEqualTo(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "Oracle, 23.1",
    "PostgreSQL, 12.9",
    "MySQL, 8.0.44",
    "MariaDB, 10.6.4-MariaDB",
    "Microsoft SQL Server, 11.00.7001"
  })
  void anUnknownOrOldDatabaseIsRefusedWithTheList(String product, String version) {
    assertThatThrownBy(() -> Dialect.of(product, version))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(product + " " + version, SUPPORTED);
  }

  @Test
  void theScriptRefusesAnUnknownDatabaseOrAnOddName() {
    assertThatThrownBy(() -> Migration.script("Oracle", "", "")).hasMessageContaining(SUPPORTED);
    assertThatThrownBy(() -> Migration.script("h2", "a; drop", "x\"y"))
        .hasMessageContainingAll("outbox.table-prefix", "outbox.db-schema");
  }
}
