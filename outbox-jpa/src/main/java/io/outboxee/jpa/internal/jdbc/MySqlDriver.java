package io.outboxee.jpa.internal.jdbc;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/** What MySQL's own driver knows without a request, read by reflection as in {@link PgDriver}. */
final class MySqlDriver {

  /** The first byte of the protocol's error packet. */
  private static final byte ERROR = (byte) 0xff;

  private MySqlDriver() {}

  /**
   * A test of whether the last statement on a connection failed. The driver keeps the last reply in
   * a buffer. With any other driver the test says no.
   */
  static Predicate<Connection> lastStatementFailed(Connection sample) throws SQLException {
    try {
      ClassLoader loader = sample.createBlob().getClass().getClassLoader();
      Class<?> type = Class.forName("com.mysql.cj.jdbc.JdbcConnection", false, loader);
      List<Method> path =
          List.of(
              type.getMethod("getSession"),
              method(loader, "NativeSession", "getProtocol"),
              method(loader, "protocol.a.NativeProtocol", "getReusablePacket"),
              method(loader, "protocol.a.NativePacketPayload", "getByteBuffer"));
      return pooled -> {
        try {
          Object found = pooled.unwrap(type);
          for (Method step : path) {
            found = step.invoke(found);
          }
          return found instanceof byte[] reply && reply.length > 0 && reply[0] == ERROR;
        } catch (ReflectiveOperationException | SQLException hidden) {
          return false;
        }
      };
    } catch (ReflectiveOperationException anotherDriver) {
      return pooled -> false;
    }
  }

  private static Method method(ClassLoader loader, String type, String name)
      throws ReflectiveOperationException {
    return Class.forName("com.mysql.cj." + type, false, loader).getMethod(name);
  }
}
