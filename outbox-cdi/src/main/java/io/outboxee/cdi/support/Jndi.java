package io.outboxee.cdi.support;

import jakarta.transaction.TransactionSynchronizationRegistry;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Finds the resources of an application server. */
public final class Jndi {

  private Jndi() {}

  /**
   * Looks a resource of the server up under the first of these names that is bound. Outside a web
   * module WildFly has no {@code java:comp}, but it has names of its own.
   *
   * @throws IllegalStateException if none is bound to that type; the message ends with the remedy
   */
  @SuppressWarnings(
      "BanJNDI") // The names come from the library and from settings, never a request.
  public static <T> T lookUp(Class<T> type, String remedy, String... names) {
    var failure =
        new IllegalStateException(
            "The server has no %s named %s. %s".formatted(type.getSimpleName(), names[0], remedy));
    for (String name : names) {
      try {
        return type.cast(InitialContext.doLookup(name));
      } catch (NamingException | ClassCastException e) {
        failure.addSuppressed(e);
      }
    }
    throw failure;
  }

  /** The server's registry of the current transaction. */
  public static TransactionSynchronizationRegistry transactions() {
    return lookUp(
        TransactionSynchronizationRegistry.class,
        "Enable Jakarta Transactions.",
        "java:comp/TransactionSynchronizationRegistry",
        "java:jboss/TransactionSynchronizationRegistry");
  }
}
