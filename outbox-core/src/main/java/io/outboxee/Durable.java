package io.outboxee;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an observer method a consumer. It gets every committed event of the observed type and its
 * subtypes, at least once and in order per key. If it runs in a container transaction, its database
 * writes happen once.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Durable {

  /** The consumer's stored name. Methods of one bean that share it form one consumer. */
  String value();

  /** Earlier names of this consumer, whose backlog it takes over. */
  String[] formerly() default {};

  /** The topics to consume. The default is all. */
  String[] topics() default {};

  /** Where the consumer starts when it is first deployed. */
  From from() default From.NOW;

  /** How many calls may run at once on one node, or 0 for the default. */
  int concurrency() default 0;

  /** After how many failed attempts an event is dead, or 0 for the default. */
  int maxAttempts() default 0;

  /** Where a new consumer starts. */
  enum From {
    /** With the events committed from now on. */
    NOW,
    /** With the oldest event that retention has kept. */
    OLDEST_RETAINED
  }
}
