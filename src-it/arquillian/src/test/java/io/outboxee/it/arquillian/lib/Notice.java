package io.outboxee.it.arquillian.lib;

/** Observed in the EJB jar, and implemented in the WAR too. */
public interface Notice {
  String ref();
}
