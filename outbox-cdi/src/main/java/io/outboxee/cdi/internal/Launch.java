package io.outboxee.cdi.internal;

import static java.util.Objects.requireNonNull;

import io.outboxee.support.reflect.Types;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the Startup of several modules, which come in any order and on any thread. Then it
 * starts the node in the context of the module that sees most of the application: in an EAR, a WAR.
 */
final class Launch {

  private final Set<Class<?>> modules;
  private final Set<Class<?>> awaited;
  private final Consumer<Executor> start;
  private @Nullable Executor context;
  private long reach = -1;

  /** Each module is given as one of its classes. */
  Launch(Set<Class<?>> modules, Consumer<Executor> start) {
    this.modules = modules;
    this.awaited = new HashSet<>(modules);
    this.start = start;
  }

  /** Called in the module's context. */
  synchronized void started(Class<?> module) {
    if (!awaited.remove(module)) {
      return;
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    long seen = modules.stream().filter(other -> Types.sees(loader, other)).count();
    boolean widest = seen >= reach;
    if (widest) {
      reach = seen;
      context = Threads.currentContext();
    }
    if (awaited.isEmpty()) {
      Executor chosen = requireNonNull(context);
      // Entering the context of a WAR that is still starting would make Liberty start it again.
      Executor enter = widest ? Runnable::run : chosen;
      enter.execute(() -> start.accept(chosen));
    }
  }
}
