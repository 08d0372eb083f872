package io.outboxee.it.relay;

import io.outboxee.it.harness.Wars;
import java.io.File;
import org.apache.kafka.clients.producer.KafkaProducer;

/** The jars that a build tool would put in an application. */
public final class Libraries {

  private Libraries() {}

  /** Kafka's client, without the libraries for compression. */
  public static File[] kafka() {
    return new File[] {Wars.jarOf(KafkaProducer.class), Wars.jarOf(org.slf4j.Logger.class)};
  }

  /** {@code outbox-schema} and what it depends on. */
  public static File[] schema() {
    return new File[] {
      Wars.jar("outbox-schema"),
      Wars.jarOf(org.slf4j.Logger.class),
      Wars.jarOf(com.google.re2j.Pattern.class)
    };
  }
}
