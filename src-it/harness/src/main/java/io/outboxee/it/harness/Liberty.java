package io.outboxee.it.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Open Liberty. Each application has a configuration file, and the log says what became of it. */
final class Liberty extends Server {
  private static final String FOR_TESTS =
      """
      <applicationManager startTimeout="5m"/>
      <applicationMonitor pollingRate="200ms"/>
      <config monitorInterval="200ms"/>
      <webContainer deferServletLoad="false"/>
      """;
  private static final String SOURCE =
      """
      <dataSource jndiName="%s" transactional="%s" type="javax.sql.ConnectionPoolDataSource">
        <jdbcDriver libraryRef="postgresql"/>
        <properties.postgresql URL="%s" user="${db.user}" password="${db.password}"/>
      </dataSource>
      """;
  private static final String SECURITY =
      """
      <featureManager><feature>appSecurity-5.0</feature></featureManager>
      <ltpa keysPassword="for-tests"/>
      <basicRegistry>%s</basicRegistry>
      """;

  private static final String CONFIG_UPDATED = "CWWKG0017I";
  private static final String STARTED = "0001I";
  private static final String FAILED = "0002E";
  private static final String GIVEN_UP = "0106E";

  private final Path overrides = base.resolve("configDropins/overrides");

  Liberty(String name, int port, List<String> jvmOptions, ServerBuilder spec) {
    super(name, port, Build.LIBERTY.resolve("usr/servers").resolve(name), jvmOptions, spec);
    Io.run(() -> Files.createDirectories(base.resolve("apps")));
    for (String file :
        List.of("server.xml", spec.properties.getOrDefault("db.config", "postgresql.xml"))) {
      Io.run(() -> Files.copy(Build.CONFIG.resolve(file), base.resolve(file)));
    }
    Map<String, String> properties = new TreeMap<>(spec.properties);
    properties.put("jdbc.dir", Build.SERVERS.resolve("jdbc").toString());
    properties.put("com.ibm.ws.logging.console.format", "simple");
    properties.put("com.ibm.ws.logging.console.log.level", "INFO");
    Io.write(base.resolve("bootstrap.properties"), Io.properties(properties));

    var xml = new StringBuilder(FOR_TESTS);
    for (var source : spec.sources) {
      xml.append(SOURCE.formatted(source.name(), source.jta(), source.url().replace("&", "&amp;")));
    }
    if (!spec.users.isEmpty()) {
      xml.append(SECURITY.formatted(registry(spec.users)));
    }
    spec.libertyXml.forEach(xml::append);
    Io.write(overrides.resolve("harness.xml"), "<server>" + xml + "</server>");
  }

  /** With no binding, a role is held by the group of the same name. */
  private static String registry(List<ServerBuilder.User> users) {
    var xml = new StringBuilder();
    Map<String, String> members = new TreeMap<>();
    for (var user : users) {
      xml.append("<user name='%s' password='%s'/>".formatted(user.name(), user.password()));
      for (String role : user.roles()) {
        members.merge(role, "<member name='" + user.name() + "'/>", String::concat);
      }
    }
    members.forEach((role, all) -> xml.append("<group name='%s'>%s</group>".formatted(role, all)));
    return xml.toString();
  }

  @Override
  public ServerKind kind() {
    return ServerKind.LIBERTY;
  }

  @Override
  public Map<String, String> arquillianProperties() {
    return Map.of(
        "wlpHome",
        Build.LIBERTY.toString(),
        "serverName",
        name,
        "httpPort",
        Integer.toString(port()),
        "javaVmArguments",
        String.join(" ", jvmOptions),
        "allowConnectingToRunningServer",
        "true",
        "serverStartTimeout",
        "240",
        "appDeployTimeout",
        "240",
        "appUndeployTimeout",
        "240");
  }

  @Override
  List<String> launchArguments() {
    return List.of(
        "@" + Build.LIBERTY.resolve("lib/platform/java/java9.options"),
        "-javaagent:" + Build.LIBERTY.resolve("bin/tools/ws-javaagent.jar"),
        "-Djdk.attach.allowAttachSelf=true",
        "-jar",
        Build.LIBERTY.resolve("bin/tools/ws-server.jar").toString(),
        name);
  }

  @Override
  boolean hasStarted(String log) {
    return log.contains("CWWKF0011I");
  }

  @Override
  void install(Path file) {
    move(file, base.resolve("apps"));
    String xml =
        "<server><application id='%1$s' location='%1$s'/></server>".formatted(file.getFileName());
    move(Io.write(base.resolve(file.getFileName() + ".xml"), xml), overrides);
  }

  @Override
  Optional<Boolean> runs(String fileName, String log) {
    return lastState(fileName, log)
        .filter(state -> log.contains(CONFIG_UPDATED))
        .map(STARTED::equals);
  }

  @Override
  boolean remove(String fileName) {
    return Io.get(() -> Files.deleteIfExists(overrides.resolve(fileName + ".xml")));
  }

  @Override
  boolean hasStopped(String fileName, String log) {
    return log.contains(CONFIG_UPDATED)
        && lastState(fileName, log()).filter(STARTED::equals).isEmpty();
  }

  /**
   * The number of the last message that says the application started, stopped or failed. Liberty 26
   * calls an EAR started even when it has just given it up.
   */
  private static Optional<String> lastState(String fileName, String log) {
    String application = Pattern.quote(fileName.substring(0, fileName.lastIndexOf('.')));
    return Pattern.compile(
            "CWWKZ(0001I|0009I|0002E|0004E|0005E|0012I|"
                + GIVEN_UP
                + "):.* "
                + application
                + "[ .]")
        .matcher(log)
        .results()
        .map(match -> match.group(1))
        .reduce(
            (earlier, later) -> earlier.equals(GIVEN_UP) && later.equals(STARTED) ? FAILED : later)
        .filter(state -> !state.equals(GIVEN_UP));
  }
}
