package io.outboxee.contract;

import org.junit.jupiter.api.Nested;

/** What every store must do. A store's test extends this and supplies the fixture. */
public abstract class StoreContract {

  /** A store with nothing in it. */
  protected abstract StoreFixture newFixture();

  @Nested
  class Log extends LogContract {
    Log() {
      super(newFixture());
    }
  }

  @Nested
  class Consumers extends ConsumerContract {
    Consumers() {
      super(newFixture());
    }
  }

  @Nested
  class Parking extends ParkingContract {
    Parking() {
      super(newFixture());
    }
  }

  @Nested
  class JsonSchemas extends SchemaContract {
    JsonSchemas() {
      super(newFixture());
    }
  }

  @Nested
  class Searches extends SearchContract {
    Searches() {
      super(newFixture());
    }
  }

  @Nested
  class Repairs extends RepairContract {
    Repairs() {
      super(newFixture());
    }
  }

  @Nested
  class UnderEngines extends EngineContract {
    UnderEngines() {
      super(newFixture());
    }
  }
}
