package io.outboxee.support;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made when it is first needed. Safe on any thread. */
public final class Once<T> {

  private final Supplier<T> maker;
  private volatile @Nullable T value;

  /** Calls the maker at the first {@link #get}, and at the next one if it threw. */
  public Once(Supplier<T> maker) {
    this.maker = maker;
  }

  /** The value. */
  public T get() {
    T known = value;
    return known != null ? known : make();
  }

  /** The value, if it has been made. Asking does not make it. */
  public Optional<T> ifMade() {
    return Optional.ofNullable(value);
  }

  private synchronized T make() {
    T known = value;
    if (known == null) {
      known = maker.get();
      value = known;
    }
    return known;
  }
}
