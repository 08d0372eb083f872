package io.outboxee.it.relay;

import io.outboxee.it.harness.Postgres;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.Wars;
import io.outboxee.it.relay.app.Answered;
import io.outboxee.it.relay.app.AskServlet;
import io.outboxee.it.relay.app.Asked;
import io.outboxee.it.relay.app.Client;
import io.outboxee.it.relay.app.Ledger;
import io.outboxee.it.relay.app.Provider;
import io.outboxee.it.relay.app.SchemaServlet;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** The client or the provider: an application on a server, with a database of its own. */
final class Party implements AutoCloseable {

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** How it is packaged, and where its further jars are. */
  enum Packaging {
    WAR,
    EAR,
    EAR_WITH_JARS_IN_LIB
  }

  final String name;
  final Server server;
  final List<File> jars = new ArrayList<>(List.of(Wars.jar("outbox-relay")));
  final Map<String, String> settings = new HashMap<>();
  final List<Class<?>> moreClasses = new ArrayList<>();
  private final Postgres postgres;
  private final boolean isClient;
  private String fileName = "";

  Party(String name, Server server, Postgres postgres) {
    this.name = name;
    this.server = server;
    this.postgres = postgres;
    isClient = name.equals("client");
    postgres.execute(
        name,
        """
        drop schema public cascade;
        create schema public;
        create table ledger (serial bigserial, step text, customer text, number bigint)
        """);
    settings.put("outbox.datasource", "jdbc/" + name);
    settings.put("outbox.lease", "3s");
    settings.put("outbox.retry.initial-delay", "200ms");
    settings.put("outbox.retry.max-delay", "1s");
    settings.put("outbox.retry.max-attempts", "10000");
    settings.put("outbox.relay.out.topics", isClient ? "requests" : "replies");
    settings.put("outbox.inbound.in.topics", isClient ? "replies" : "requests");
  }

  /** Gives its relay and its route these settings. */
  Party both(Map<String, String> more) {
    return relay(more).inbound(more);
  }

  Party relay(Map<String, String> more) {
    more.forEach((key, value) -> settings.put("outbox.relay.out." + key, value));
    return this;
  }

  Party inbound(Map<String, String> more) {
    more.forEach((key, value) -> settings.put("outbox.inbound.in." + key, value));
    return this;
  }

  void deploy(Packaging packaging) {
    Archive<?> archive = archive(packaging);
    fileName = archive.getName();
    server.deploy(archive);
  }

  URI uri(String path) {
    return server.uri("/" + name + "/" + path);
  }

  /** Posts nothing to a path of it. */
  HttpResponse<String> post(String path) throws IOException, InterruptedException {
    return post(path, Map.of(), "");
  }

  HttpResponse<String> post(String path, Map<String, String> headers, String body)
      throws IOException, InterruptedException {
    var request = HttpRequest.newBuilder(uri(path)).POST(HttpRequest.BodyPublishers.ofString(body));
    headers.forEach(request::header);
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  /** Counts the rows of a table in its database, which a condition may follow. */
  long count(String rows) throws SQLException {
    try (Connection connection = postgres.connect(name);
        Statement select = connection.createStatement();
        ResultSet row = select.executeQuery("select count(*) from " + rows)) {
      row.next();
      return row.getLong(1);
    }
  }

  /** For each customer, the numbers of the requests that went through a step, in that order. */
  Map<String, List<Long>> ledger(String step) throws SQLException {
    Map<String, List<Long>> numbers = new TreeMap<>();
    try (Connection connection = postgres.connect(name);
        PreparedStatement select =
            connection.prepareStatement("select * from ledger where step = ? order by serial")) {
      select.setString(1, step);
      for (ResultSet row = select.executeQuery(); row.next(); ) {
        numbers
            .computeIfAbsent(row.getString("customer"), unused -> new ArrayList<>())
            .add(row.getLong(step.equals("asked") ? "serial" : "number"));
      }
    }
    return numbers;
  }

  @Override
  public void close() {
    if (!fileName.isEmpty()) {
      server.undeploy(fileName);
    }
  }

  private Archive<?> archive(Packaging packaging) {
    WebArchive war =
        packaging == Packaging.WAR
            ? Wars.war(name + ".war")
            : ShrinkWrap.create(WebArchive.class, name + ".war");
    Wars.withSettings(war, settings).addClasses(Asked.class, Answered.class, Ledger.class);
    war.addClasses(
        isClient
            ? new Class<?>[] {Client.class, AskServlet.class, SchemaServlet.class}
            : new Class<?>[] {Provider.class});
    moreClasses.forEach(war::addClass);
    boolean inLib = packaging == Packaging.EAR_WITH_JARS_IN_LIB;
    if (!inLib) {
      jars.forEach(war::addAsLibrary);
    }
    if (packaging == Packaging.WAR) {
      return war;
    }
    var ear =
        ShrinkWrap.create(EnterpriseArchive.class, name + "-ear.ear")
            .addAsLibraries(Wars.library())
            .addAsModule(war);
    if (inLib) {
      jars.forEach(ear::addAsLibrary);
    }
    return ear;
  }
}
