package io.outboxee.it.arquillian;

import io.outboxee.it.arquillian.ejb.Entry;
import io.outboxee.it.arquillian.scenarios.Scenarios;
import io.outboxee.it.arquillian.web.Consumers;
import io.outboxee.it.harness.Wars;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;

/** The shop as an EAR, with its settings and its persistence unit in the EJB jar. */
@ArquillianTest
public class EarIT extends Scenarios {

  @Deployment
  public static EnterpriseArchive application() {
    return Archives.ear(
        "inear",
        Archives.jar("ejbs")
            .addPackage(Entry.class.getPackage())
            .addAsResource(Wars.persistenceXml(Entry.class), Archives.PERSISTENCE)
            .addAsResource(Archives.settings("inear", Archives.SHOP_SETTINGS), Archives.SETTINGS),
        Archives.withTest(Archives.web("inear"), EarIT.class)
            .addAsLibrary(Wars.jar("outbox-sse-jaxrs"))
            .addPackage(Consumers.class.getPackage())
            .addPackage(Scenarios.class.getPackage()));
  }
}
