package io.outboxee.it.arquillian;

import io.outboxee.it.arquillian.ejb.Entry;
import io.outboxee.it.arquillian.lib.Seen;
import io.outboxee.it.arquillian.scenarios.Firing;
import io.outboxee.it.arquillian.scenarios.Shop;
import io.outboxee.it.arquillian.scenarios.Streaming;
import io.outboxee.it.arquillian.web.Consumers;
import io.outboxee.it.harness.Wars;
import jakarta.inject.Inject;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** The shop in a WAR that has {@code outbox-all}, and no other jar of the library. */
@ArquillianTest
public class OneJarIT implements Firing, Streaming {

  @Inject Shop shop;

  @Deployment
  public static WebArchive application() {
    return Archives.withTest(Archives.web("onejar"), OneJarIT.class)
        .addAsLibrary(Wars.jar("outbox-all"))
        .addAsResource(Wars.persistenceXml(Entry.class), Archives.PERSISTENCE)
        .addAsResource(Archives.settings("onejar", Archives.SHOP_SETTINGS), Archives.SETTINGS)
        .addPackage(Seen.class.getPackage())
        .addPackage(Entry.class.getPackage())
        .addPackage(Consumers.class.getPackage())
        .addPackage(Shop.class.getPackage());
  }

  @Override
  public Shop shop() {
    return shop;
  }
}
