package io.outboxee.it.faults.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.Delivery;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.microprofile.config.ConfigProvider;

/**
 * The world beyond the database, as a folder that the nodes share with the test. All nodes append
 * to one journal, which therefore has their calls in order and survives their death. A gate is open
 * once a file of its name exists.
 */
@ApplicationScoped
public class Outside {
  private final String node = System.getProperty("lab.node");
  private Path folder;
  private OutputStream journal;

  @PostConstruct
  void open() {
    folder = Path.of(ConfigProvider.getConfig().getValue("lab.folder", String.class));
    try {
      journal = new FileOutputStream(folder.resolve("journal").toFile(), true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @PreDestroy
  void close() {
    try {
      journal.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Appends to the journal. */
  public void record(String consumer, long id, Call.Phase phase, int attempt) {
    var call = new Call(consumer, id, phase, attempt, node, System.currentTimeMillis());
    try {
      journal.write(call.line().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Records a call that has nothing else to do. */
  public void record(String consumer, long id, Delivery delivery) {
    record(consumer, id, Call.Phase.BEGUN, delivery.attempt());
    record(consumer, id, Call.Phase.DONE, delivery.attempt());
  }

  boolean isOpen(String gate) {
    return Files.exists(folder.resolve(gate));
  }

  /** Says that a thread has reached a gate, and waits until it opens. */
  void pass(String gate) {
    try {
      Files.writeString(folder.resolve(gate + ".reached"), node);
      while (!isOpen(gate)) {
        Thread.sleep(20);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
