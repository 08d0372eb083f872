package io.outboxee.jpa.internal.jdbc;

import static io.outboxee.jpa.internal.jdbc.TestDatabase.GIVEN;
import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.contract.ContractPart;
import io.outboxee.contract.Samples;
import io.outboxee.spi.store.Receipts;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The store behind a stand-in for ProxySQL, written from that program's source. */
@EnabledIfSystemProperty(named = TestDatabase.URL_PROPERTY, matches = "jdbc:(mariadb|mysql):.*")
class GivenProxySqlTest extends ContractPart {

  private static final List<Proxied> CONNECTIONS = new CopyOnWriteArrayList<>();

  GivenProxySqlTest() {
    super(TestDatabase.fixture(() -> new Proxied().connect(), GIVEN.newSchema(), Map.of()));
  }

  @AfterAll
  static void dropSchemas() {
    GIVEN.dropSchemas();
  }

  @Test
  void theApplicationNeverGetsAConnectionThatIsTiedToAHostGroup() throws Exception {
    long consumer = register(Samples.registration("mail"));
    append("k", "a");
    var receipt = new Receipts.Receipt(claim(consumer, "k", NODE).get(0), sequence().end());

    store.transact(
        receipts -> {
          assertThat(receipts.take(List.of(receipt))).containsExactly(1L);
          receipts.confirm();
        });
    session.close();

    assertThat(CONNECTIONS).anyMatch(it -> !it.tied).noneMatch(it -> it.tied && !it.cut);
  }

  /** It announces an old version, and ties a session down for any "set" that it does not track. */
  private static final class Proxied {
    private static final Pattern UNTRACKED =
        Pattern.compile("set (?!innodb_lock_wait_timeout = \\d+$).*");

    boolean tied;
    boolean cut;

    Connection connect() throws Exception {
      CONNECTIONS.add(this);
      return wrap(Connection.class, GIVEN.connect());
    }

    private <T> T wrap(Class<T> type, Object real) {
      return LocalTransactions.proxy(
          type, (self, method, arguments) -> answer(real, method, arguments));
    }

    private Object answer(Object real, Method method, Object[] arguments) throws Throwable {
      cut |= method.getName().equals("abort");
      if (arguments != null && arguments[0] instanceof String text) {
        tied |= UNTRACKED.matcher(text).matches();
        arguments[0] = text.replace("select @@version_comment limit 1", "select '(ProxySQL)'");
      }
      try {
        Object result = method.invoke(real, arguments);
        return switch (method.getName()) {
          case "getDatabaseProductName" -> "MySQL";
          case "getDatabaseProductVersion" -> "8.0.11";
          case "getDatabaseMajorVersion" -> 8;
          case "getDatabaseMinorVersion" -> 0;
          case "createStatement" -> wrap(Statement.class, result);
          default ->
              result instanceof DatabaseMetaData ? wrap(DatabaseMetaData.class, result) : result;
        };
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
  }
}
