package io.outboxee.it.faults.lab;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/** Makes a test a row of the lab's table, and gives it a {@link Lab} as a parameter. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@ExtendWith(Rows.class)
public @interface Row {
  /** Its label, such as {@code P1}. */
  String value();
}
