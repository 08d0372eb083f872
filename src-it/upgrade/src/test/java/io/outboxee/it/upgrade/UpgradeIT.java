package io.outboxee.it.upgrade;

import io.outboxee.it.harness.DatabaseKind;
import io.outboxee.it.harness.ServerKind;
import org.junit.jupiter.api.Nested;

/** The upgrade on each database. The servers take turns, as what is stored is the same on both. */
class UpgradeIT {
  @Nested
  class OnPostgreSql extends UpgradeContract {
    @Override
    Site open() {
      return Site.on(DatabaseKind.POSTGRESQL, ServerKind.WILDFLY);
    }
  }

  @Nested
  class OnMariaDb extends UpgradeContract {
    @Override
    Site open() {
      return Site.on(DatabaseKind.MARIADB, ServerKind.LIBERTY);
    }
  }

  @Nested
  class OnMySql extends UpgradeContract {
    @Override
    Site open() {
      return Site.on(DatabaseKind.MYSQL, ServerKind.WILDFLY);
    }
  }

  @Nested
  class OnH2 extends UpgradeContract {
    @Override
    Site open() {
      return Site.onH2();
    }
  }
}
