package io.outboxee.it.arquillian.routed;

import io.outboxee.Durable;
import io.outboxee.it.arquillian.lib.Seen;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Objects;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** A data source that picks one of the server's for each thread, as a multi-tenant one does. */
@ApplicationScoped
public class Routing {

  public static final String NAME = "outboxRouting";

  /** The name of this thread's data source. Without one it gets that with odd driver options. */
  public static final ThreadLocal<String> ROUTE = new ThreadLocal<>();

  public record Parcel(String ref) {}

  @Inject Seen seen;

  void bind(@Observes Startup startup) throws NamingException {
    new InitialContext()
        .rebind(
            NAME,
            Proxy.newProxyInstance(
                Routing.class.getClassLoader(),
                new Class<?>[] {DataSource.class},
                (self, method, arguments) -> {
                  try {
                    return method.invoke(
                        InitialContext.doLookup(
                            Objects.requireNonNullElse(ROUTE.get(), "jdbc/odd")),
                        arguments);
                  } catch (InvocationTargetException e) {
                    throw e.getCause();
                  }
                }));
  }

  @Durable("parcels")
  @Transactional
  public void take(@Observes Parcel parcel) {
    seen.add("parcels", parcel.ref(), parcel);
  }
}
