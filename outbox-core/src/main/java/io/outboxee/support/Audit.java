package io.outboxee.support;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Logs each change with who asked for it and how it ended, on one line whatever the texts. */
public final class Audit {

  /** For changes that name no operator. */
  public static final Audit APPLICATION = new Audit("The application");

  private static final Logger LOG = System.getLogger("io.outboxee.audit");
  private static final Pattern LINE_BREAKING = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  private final String who;

  private Audit(String who) {
    this.who = who;
  }

  /** For the changes of an operator, whose name is null if unknown. */
  public static Audit of(@Nullable String operator) {
    return new Audit(operator == null ? "An anonymous operator" : "Operator '" + operator + "'");
  }

  /** Makes a change, described in the imperative, and returns its result. */
  public <T> T record(String change, Supplier<T> work, Function<T, String> outcome) {
    try {
      T result = work.get();
      log(change, outcome.apply(result));
      return result;
    } catch (RuntimeException e) {
      log(change, "failed: " + e.getMessage());
      throw e;
    }
  }

  /** Makes a change that has no result. */
  public void record(String change, Runnable work) {
    record(
        change,
        () -> {
          work.run();
          return "done";
        },
        Function.identity());
  }

  private void log(String change, String outcome) {
    String line = who + " asked to " + change + ": " + outcome;
    LOG.log(Level.INFO, LINE_BREAKING.matcher(line).replaceAll("?"));
  }
}
