package io.outboxee.jpa.internal.jdbc;

import java.sql.SQLException;

/** H2, for development. */
final class H2 extends Dialect {

  H2() {
    super("H2", 2, 2);
  }

  /** It has no lock for migrations, so a name that is taken may only be a race. */
  @Override
  boolean isRefusal(SQLException failure) {
    return false;
  }
}
