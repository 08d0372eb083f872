package io.outboxee.it.relay;

import com.fasterxml.classmate.TypeResolver;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import io.outboxee.it.harness.Wars;
import java.io.File;
import java.util.stream.Stream;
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
    Stream<Class<?>> types =
        Stream.of(
            com.networknt.schema.Schema.class,
            com.ethlo.time.ITU.class,
            SchemaGenerator.class,
            TypeResolver.class,
            ObjectMapper.class,
            com.fasterxml.jackson.core.JsonFactory.class,
            com.fasterxml.jackson.annotation.JsonProperty.class,
            org.slf4j.Logger.class);
    return Stream.concat(Stream.of(Wars.jar("outbox-schema")), types.map(Wars::jarOf))
        .toArray(File[]::new);
  }
}
