package io.outboxee.cdi.internal.telemetry;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Warns of a failure that may come with every event, and logs its repeats at debug level. */
final class Warning {

  private final Logger logger;
  private volatile boolean given;

  Warning(Class<?> source) {
    logger = System.getLogger(source.getName());
  }

  void log(String text, Throwable cause) {
    logger.log(given ? Level.DEBUG : Level.WARNING, text, cause);
    given = true;
  }
}
