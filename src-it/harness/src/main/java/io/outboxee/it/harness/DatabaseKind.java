package io.outboxee.it.harness;

import java.util.List;
import java.util.Locale;

/** The databases that the harness can run. */
public enum DatabaseKind {
  POSTGRESQL("org.postgresql", "postgres.PostgreSQLExceptionSorter", Postgres.USER, ""),
  MARIADB("org.mariadb", "mysql.MySQLExceptionSorter", MySql.USER, ""),
  /** Without TLS, like the others, so that a test can read what is sent. */
  MYSQL(
      "com.mysql",
      "mysql.MySQLExceptionSorter",
      MySql.USER,
      "?sslMode=DISABLED&allowPublicKeyRetrieval=true");

  final String wildFlyModule;
  final String wildFlySorter;
  final String user;
  private final String parameters;

  DatabaseKind(String wildFlyModule, String sorter, String user, String parameters) {
    this.wildFlyModule = wildFlyModule;
    this.wildFlySorter = "org.jboss.jca.adapters.jdbc.extensions." + sorter;
    this.user = user;
    this.parameters = parameters;
  }

  /** The one that the system property {@code database} names, or PostgreSQL. */
  public static DatabaseKind chosen() {
    return named(System.getProperty("database", "postgresql"));
  }

  static DatabaseKind named(String name) {
    for (DatabaseKind kind : values()) {
      if (kind.toString().equalsIgnoreCase(name.strip())) {
        return kind;
      }
    }
    throw new IllegalArgumentException(
        "The database is '%s'. Choose one of %s.".formatted(name, List.of(values())));
  }

  /** Starts a new server. */
  public DatabaseServer start() {
    return this == POSTGRESQL ? Postgres.start() : MySql.start(this);
  }

  /** The JDBC URL of a database behind a port on 127.0.0.1. */
  public String url(int port, String database) {
    return "jdbc:" + this + "://127.0.0.1:" + port + "/" + database + parameters;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
