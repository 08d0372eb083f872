package io.outboxee;

import jakarta.enterprise.inject.Stereotype;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names an event class in storage, and makes CDI's {@code Event.fire} publish it and its subtypes.
 * It is a stereotype only so that the container discovers the class, which does not become a bean.
 */
@Documented
@Stereotype
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface EventType {

  /** The stored name. The default is the class name, which ties stored events to that name. */
  String name() default "";

  /** The topic. The default is that of the nearest supertype that names one, or the simple name. */
  String topic() default "";

  /** Names under which events of this class were stored before. */
  String[] formerly() default {};
}
