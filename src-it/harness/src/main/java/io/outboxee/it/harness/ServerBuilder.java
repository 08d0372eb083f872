package io.outboxee.it.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Describes a server: the files of {@code liberty-config}, and what a test adds to them. */
public final class ServerBuilder {
  static final String PASSWORD = "for-tests";

  record User(String name, String password, List<String> roles) {}

  record Source(String name, String url, boolean jta) {}

  final Map<String, String> properties = new TreeMap<>();
  final List<User> users = new ArrayList<>();
  final List<Source> sources = new ArrayList<>();
  final List<String> libertyXml = new ArrayList<>();
  final Map<String, String> environment = new TreeMap<>();
  private final List<String> options = new ArrayList<>();
  private final ServerKind kind;
  private String heap = "512m";
  private boolean fullJit;

  ServerBuilder(ServerKind kind) {
    this.kind = kind;
    property("db.user", Postgres.USER).property("db.password", PASSWORD);
  }

  /** Points {@code jdbc/app} at a database of a {@link DatabaseServer}. */
  public ServerBuilder database(String url) {
    DatabaseKind database = DatabaseKind.named(url.split(":", -1)[1]);
    return property("db.url", url)
        .property("db.user", database.user)
        .property("db.config", database + ".xml")
        .property("db.module", database.wildFlyModule)
        .property("db.sorter", database.wildFlySorter);
  }

  /** Points {@code jdbc/app} at an H2 file in the server's folder. Liberty only. */
  public ServerBuilder h2() {
    return property("db.config", "h2.xml");
  }

  /** The most connections of {@code jdbc/app}. The default is 20. */
  public ServerBuilder poolSize(int size) {
    return property("db.pool", Integer.toString(size));
  }

  /** Adds a PostgreSQL data source under a name such as {@code jdbc/other}. */
  public ServerBuilder dataSource(String name, String url, boolean jta) {
    sources.add(new Source(name, url, jta));
    return this;
  }

  /** Sets a system property, such as an {@code outbox.*} setting. */
  public ServerBuilder property(String key, String value) {
    properties.put(key, value);
    return this;
  }

  /** Sets a variable in the environment of its process. */
  public ServerBuilder environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** The largest heap, as for {@code -Xmx}. The default is {@code 512m}. */
  public ServerBuilder heap(String size) {
    heap = size;
    return this;
  }

  /** Adds options for the JVM. */
  public ServerBuilder jvmOptions(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  /** Runs the JVM with its defaults, for benchmarks, and not with those that start soonest. */
  public ServerBuilder fullJit() {
    fullJit = true;
    return this;
  }

  /** Adds a user for basic authentication. */
  public ServerBuilder user(String name, String password, String... roles) {
    users.add(new User(name, password, List.of(roles)));
    return this;
  }

  /** Adds elements to Liberty's configuration. WildFly ignores them. */
  public ServerBuilder libertyXml(String elements) {
    libertyXml.add(elements);
    return this;
  }

  /** Lets Arquillian's adapter manage the server; see {@link Server#arquillianProperties}. */
  public ServerBuilder forArquillian() {
    return libertyXml("<featureManager><feature>localConnector-1.0</feature></featureManager>");
  }

  /** Writes the server's folder. It does not start it. */
  public Server build() {
    int port = Io.freePort();
    String name = kind.name().toLowerCase(Locale.ROOT) + "-" + port;
    property("http.port", Integer.toString(port));
    List<String> jvm = new ArrayList<>(List.of("-Xmx" + heap, "-Djava.net.preferIPv4Stack=true"));
    if (!fullJit) {
      jvm.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms128m"));
    }
    jvm.addAll(options);
    return switch (kind) {
      case LIBERTY -> new Liberty(name, port, jvm, this);
      case WILDFLY -> new WildFly(name, port, jvm, this);
    };
  }

  /** Builds the server and starts it. */
  public Server start() {
    return build().start();
  }
}
