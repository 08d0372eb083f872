package io.outboxee.it.arquillian;

import io.outboxee.it.arquillian.ejb.Entry;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.arquillian.scenarios.Scenarios;
import io.outboxee.it.arquillian.web.Consumers;
import io.outboxee.it.harness.Wars;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** The whole shop in one WAR. */
@ArquillianTest
public class WarIT extends Scenarios {

  @Deployment
  public static WebArchive application() {
    return Archives.withTest(Archives.war("inwar", Archives.SHOP_SETTINGS), WarIT.class)
        .addAsLibrary(Wars.jar("outbox-sse-jaxrs"))
        .addPackage(Seen.class.getPackage())
        .addPackage(Entry.class.getPackage())
        .addPackage(Consumers.class.getPackage())
        .addPackage(Scenarios.class.getPackage());
  }
}
