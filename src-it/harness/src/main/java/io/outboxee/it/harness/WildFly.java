package io.outboxee.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** WildFly. Its deployment scanner takes orders and answers through marker files. */
final class WildFly extends Server {
  private static final String SOURCE =
      """
      <datasource jndi-name="java:/%s" pool-name="%s" jta="%s">
        <connection-url>%s</connection-url>
        <driver>app</driver>
        <security user-name="${db.user}" password="${db.password}"/>
      </datasource>
      """;

  private final Path deployments = base.resolve("deployments");
  private final Path properties = base.resolve("system.properties");
  private final int managementPort = Io.freePort();

  WildFly(String name, int port, List<String> jvmOptions, ServerBuilder spec) {
    super(name, port, Build.SERVERS.resolve(name), jvmOptions, spec);
    Io.run(() -> Files.createDirectories(deployments));
    Map<String, String> values = new TreeMap<>(spec.properties);
    values.put("management.port", Integer.toString(managementPort));
    values.put("jboss.tx.node.id", name);
    Io.write(properties, Io.properties(values));

    var sources = new StringBuilder();
    for (var source : spec.sources) {
      String pool = source.name().replace('/', '-');
      sources.append(
          SOURCE.formatted(source.name(), pool, source.jta(), source.url().replace("&", "&amp;")));
    }
    Path config = base.resolve("configuration");
    String xml = Io.read(Build.CONFIG.resolve("wildfly/standalone.xml"));
    Io.write(config.resolve("standalone.xml"), xml.replace("<drivers>", sources + "<drivers>"));
    Io.write(
        config.resolve("logging.properties"),
        Io.read(Build.WILDFLY.resolve("standalone/configuration/logging.properties")));

    Map<String, String> digests = new TreeMap<>();
    Map<String, String> roles = new TreeMap<>();
    for (var user : spec.users) {
      byte[] secret = (user.name() + ":ApplicationRealm:" + user.password()).getBytes(UTF_8);
      byte[] digest = Io.get(() -> MessageDigest.getInstance("MD5")).digest(secret);
      digests.put(user.name(), HexFormat.of().formatHex(digest));
      roles.put(user.name(), String.join(",", user.roles()));
    }
    Io.write(config.resolve("application-users.properties"), Io.properties(digests));
    Io.write(config.resolve("application-roles.properties"), Io.properties(roles));
  }

  @Override
  public ServerKind kind() {
    return ServerKind.WILDFLY;
  }

  @Override
  public Map<String, String> arquillianProperties() {
    return Map.of(
        "jbossHome",
        Build.WILDFLY.toString(),
        "javaVmArguments",
        String.join(" ", jvmOptions) + " -Djboss.server.base.dir=" + base,
        "jbossArguments",
        "--properties=" + properties,
        "managementPort",
        Integer.toString(managementPort),
        "allowConnectingToRunningServer",
        "true",
        "startupTimeoutInSeconds",
        "240");
  }

  @Override
  List<String> launchArguments() {
    List<String> arguments = new ArrayList<>();
    for (String opened : List.of("lang", "lang.invoke", "lang.reflect", "io", "security", "util")) {
      arguments.add("--add-opens=java.base/java." + opened + "=ALL-UNNAMED");
    }
    arguments.addAll(
        List.of(
            "--add-modules=java.se",
            "-Dorg.jboss.boot.log.file=" + base.resolve("log/boot.log"),
            "-Dlogging.configuration=" + base.resolve("configuration/logging.properties").toUri(),
            "-jar",
            Build.WILDFLY.resolve("jboss-modules.jar").toString(),
            "-mp",
            Build.WILDFLY.resolve("modules").toString(),
            "org.jboss.as.standalone",
            "-Djboss.home.dir=" + Build.WILDFLY,
            "-Djboss.server.base.dir=" + base,
            "--properties=" + properties));
    return arguments;
  }

  @Override
  boolean hasStarted(String log) {
    return log.contains("WFLYSRV0025") || log.contains("WFLYSRV0026");
  }

  @Override
  void install(Path file) {
    String fileName = file.getFileName().toString();
    Io.delete(marker(fileName, "failed"));
    move(file, deployments);
    Io.write(marker(fileName, "dodeploy"), "");
  }

  @Override
  Optional<Boolean> runs(String fileName, String log) {
    if (Files.exists(marker(fileName, "deployed"))) {
      return Optional.of(true);
    }
    return Files.exists(marker(fileName, "failed")) ? Optional.of(false) : Optional.empty();
  }

  @Override
  boolean remove(String fileName) {
    Io.delete(marker(fileName, "undeployed"));
    Io.delete(marker(fileName, "dodeploy"));
    boolean deployed = Io.get(() -> Files.deleteIfExists(marker(fileName, "deployed")));
    Io.delete(deployments.resolve(fileName));
    return deployed;
  }

  @Override
  boolean hasStopped(String fileName, String log) {
    return log.contains("WFLYSRV0009: Undeployed \"" + fileName + "\"")
        && !Files.exists(marker(fileName, "isundeploying"));
  }

  private Path marker(String fileName, String state) {
    return deployments.resolve(fileName + "." + state);
  }
}
