package io.outboxee.it.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.outboxee.it.harness.Child;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Wars;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A Kafka broker in a process of its own. It keeps its port and its data until it is closed. */
public final class Kafka implements AutoCloseable {

  private static final String PROPERTIES =
      """
      process.roles=broker,controller
      node.id=1
      listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@127.0.0.1:%2$d
      log.dirs=%3$s
      auto.create.topics.enable=false
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      group.initial.rebalance.delay.ms=0
      group.min.session.timeout.ms=1000
      broker.heartbeat.interval.ms=500
      broker.session.timeout.ms=3000
      """;

  private final int port = Io.freePort();
  private final Path base = Path.of("target", "kafka-" + port).toAbsolutePath();
  private final Path log = Io.write(Path.of("target", "logs", "kafka-" + port + ".log"), "");
  private final List<String> command = new ArrayList<>();
  private Child process;

  /** Starts it, in a JVM with these options. */
  public Kafka(String... jvmOptions) {
    Path properties =
        Io.write(
            base.resolve("server.properties"),
            PROPERTIES.formatted(port, Io.freePort(), base.resolve("data")));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(jvmOptions));
    command.addAll(List.of("-Xmx512m", "-Dorg.slf4j.simpleLogger.defaultLogLevel=info"));
    command.addAll(List.of("-cp", classPath(), KafkaMain.class.getName(), properties.toString()));
    process = launch();
  }

  /** Starts one whose JVM is set to start soon, and not to run fast. */
  public static Kafka forTests() {
    return new Kafka("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  }

  /** Its {@code bootstrap.servers}. */
  public String address() {
    return "127.0.0.1:" + port;
  }

  /** Calls its admin API. */
  public <T> T admin(Function<Admin, KafkaFuture<T>> call) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address()))) {
      return Io.get(() -> call.apply(admin).get());
    }
  }

  /** Creates a topic. */
  public void createTopic(String name, int partitions, Map<String, String> config) {
    var topic = new NewTopic(name, partitions, (short) 1).configs(config);
    admin(admin -> admin.createTopics(List.of(topic)).all());
  }

  /** Shows a reader the records that a topic has now, from an offset in each partition. */
  public void read(
      String topic, long from, java.util.function.Consumer<ConsumerRecord<byte[], byte[]>> reader) {
    var bytes = new ByteArrayDeserializer();
    try (var consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", address(), "fetch.max.wait.ms", 10), bytes, bytes)) {
      Io.await("the topic " + topic).until(() -> !consumer.partitionsFor(topic).isEmpty());
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(each -> new TopicPartition(topic, each.partition()))
              .toList();
      consumer.assign(partitions);
      partitions.forEach(partition -> consumer.seek(partition, from));
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        consumer.poll(Duration.ofMillis(100)).forEach(reader);
      }
    }
  }

  /** Sends its process a signal, such as {@code STOP}. */
  public void signal(String name) {
    process.signal(name);
  }

  /** Kills it with SIGKILL. */
  public void kill() {
    process.close();
  }

  /** Starts it after {@link #kill}. */
  public void restart() {
    process = launch();
  }

  @Override
  public void close() {
    kill();
    Io.delete(base);
  }

  private Child launch() {
    int from = Io.read(log).length();
    Child started = Child.start(command, log);
    Io.await("Kafka to start; see " + log)
        .until(() -> !started.isAlive() || Io.read(log).indexOf("Kafka Server started", from) >= 0);
    if (!started.isAlive()) {
      throw new IllegalStateException("Kafka failed to start; see " + log);
    }
    return started;
  }

  private static String classPath() {
    return Io.get(
        () -> {
          try (InputStream in = requireNonNull(Kafka.class.getResourceAsStream("classpath.txt"))) {
            return Wars.jarOf(Kafka.class)
                + File.pathSeparator
                + new String(in.readAllBytes(), UTF_8);
          }
        });
  }
}
