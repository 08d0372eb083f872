package io.outboxee.it.arquillian;

import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.it.harness.DatabaseServer;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerBuilder;
import io.outboxee.it.harness.ServerKind;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/** Runs one database and one server for the whole suite, and points Arquillian at the server. */
public final class Stage implements TestExecutionListener {

  static final String DATABASE = "shop";
  static final String TENANT = "tenant";

  static DatabaseServer database;
  static Server server;

  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    database = DatabaseKind.chosen().start();
    String url = database.createDatabase(DATABASE);
    database.execute(DATABASE, "create table entry (id varchar(36) primary key, note text)");
    ServerBuilder builder = ServerKind.valueOf(System.getProperty("server")).server();
    if (database.kind() == DatabaseKind.POSTGRESQL) {
      database.execute(DATABASE, "create role clerk");
      builder
          .dataSource("jdbc/tenant", database.createDatabase(TENANT), true)
          .dataSource(
              "jdbc/odd",
              url + "?defaultRowFetchSize=100&prepareThreshold=-1&autosave=always",
              true)
          .dataSource("jdbc/clerk", url + "?options=-c%20role=clerk", true)
          .dataSource("jdbc/nowhere", database.url("nowhere"), true);
    }
    server =
        builder
            .database(url) // As on a server that nobody has tuned.
            .libertyXml("<webContainer deferServletLoad='true'/>")
            .forArquillian()
            .start();
    server
        .arquillianProperties()
        .forEach(
            (key, value) -> System.setProperty("arq.container.server.configuration." + key, value));
  }

  @Override
  public void testPlanExecutionFinished(TestPlan plan) {
    server.close();
    database.close();
  }
}
