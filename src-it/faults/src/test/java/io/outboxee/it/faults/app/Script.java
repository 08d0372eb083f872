package io.outboxee.it.faults.app;

import io.outboxee.Delivery;
import io.outboxee.PermanentFailure;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;

/** Runs a consumer's call as the order's script says, and records it in the journal. */
@ApplicationScoped
public class Script {
  static final String GATE_IS_SHUT = ", as its gate is shut";

  /** The id of a follow-up order is this much above that of its cause. */
  public static final long FOLLOW_UP = 1_000_000_000;

  private static final Logger LOG = System.getLogger("lab");

  @Inject Outside outside;
  @Inject Shop shop;
  @Inject Sql sql;

  /** What a script can ask of a consumer. */
  public enum Step {
    /** Has the effect. A script without this step has it last. */
    EFFECT,
    /** Fails this many attempts. */
    FAIL,
    /** Fails while this gate is shut. */
    NEED,
    /** Fails for good while this gate is shut. */
    REFUSE,
    /** Catches an SQL error while this gate is shut. */
    SWALLOW,
    /** Waits for this gate. */
    WAIT,
    /** Takes this many milliseconds. */
    SLEEP,
    /** Takes some time while a gate is shut; see {@link #lag}. */
    LAG,
    /** Places another order. */
    FOLLOW,
    /** Ends the JVM. */
    HALT;

    /** The step {@link #LAG} for one consumer. */
    public static String lag(String consumer, Duration time, String gate) {
      return LAG.in(consumer, time.toMillis() + "/" + gate);
    }

    /** This step for one consumer. Join steps to make a script. */
    public String in(String consumer, Object argument) {
      return consumer + " " + this + " " + argument + ";";
    }

    /** Like {@link #in(String, Object)}, for a step without an argument. */
    public String in(String consumer) {
      return in(consumer, "-");
    }
  }

  /** Makes the call. */
  public void run(String consumer, Order order, Delivery delivery, Runnable effect) {
    outside.record(consumer, order.id(), Call.Phase.BEGUN, delivery.attempt());
    Call.Phase end = Call.Phase.FAILED;
    try {
      String last = Step.EFFECT.in(consumer);
      for (String step :
          (order.script() + (order.script().contains(last) ? "" : last)).split(";")) {
        String[] words = step.split(" ");
        if (words[0].equals(consumer)) {
          take(Step.valueOf(words[1]), words[2], order, delivery.attempt(), effect);
        }
      }
      end = Call.Phase.DONE;
    } catch (InterruptedException | SQLException e) {
      throw new IllegalStateException(e);
    } finally {
      outside.record(consumer, order.id(), end, delivery.attempt());
    }
  }

  private void take(Step step, String argument, Order order, int attempt, Runnable effect)
      throws InterruptedException, SQLException {
    switch (step) {
      case EFFECT -> effect.run();
      case FAIL -> failIf(attempt <= Integer.parseInt(argument), "");
      case NEED -> failIf(!outside.isOpen(argument), GATE_IS_SHUT);
      case REFUSE -> {
        if (!outside.isOpen(argument)) {
          throw new PermanentFailure("Refused by the script");
        }
      }
      case SWALLOW -> swallowIf(!outside.isOpen(argument));
      case WAIT -> outside.pass(argument);
      case SLEEP -> Thread.sleep(Long.parseLong(argument));
      case LAG -> {
        String[] millisAndGate = argument.split("/");
        Thread.sleep(outside.isOpen(millisAndGate[1]) ? 0 : Long.parseLong(millisAndGate[0]));
      }
      case FOLLOW -> shop.place(new Order(order.id() + FOLLOW_UP, "after-" + order.key(), "", ""));
      case HALT -> Runtime.getRuntime().halt(1);
    }
  }

  private static void failIf(boolean fails, String why) {
    if (fails) {
      throw new IllegalStateException("Failed by the script" + why);
    }
  }

  private void swallowIf(boolean swallows) {
    try {
      sql.execute("select 1 / " + (swallows ? 0 : 1));
    } catch (SQLException e) {
      LOG.log(Level.DEBUG, "Carrying on, as careless code does", e);
    }
  }
}
