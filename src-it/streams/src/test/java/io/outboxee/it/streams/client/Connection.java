package io.outboxee.it.streams.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** One request for a stream, on a socket that a test can stall or cut. Safe on any thread. */
public final class Connection implements AutoCloseable {

  private final EventParser parser;
  private final StringBuilder text = new StringBuilder();
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private SelectionKey key;
  private int status;
  private boolean inBody;
  private long chunkLeft;
  private boolean ended;

  Connection(Consumer<EventParser> listener) {
    parser = new EventParser(listener);
  }

  /** Waits for the response's headers. */
  public int status() {
    await("a response", this::hasHeaders);
    return status;
  }

  public synchronized String header(String name) {
    return headers.get(name);
  }

  public synchronized String lastEventId() {
    return parser.lastEventId();
  }

  /** Whether the stream has begun, with its first id. */
  public boolean isOpen() {
    return !lastEventId().isEmpty();
  }

  public Connection awaitOpen() {
    assertThat(status()).isEqualTo(200);
    await("the first id", this::isOpen);
    return this;
  }

  /** Whether the server has ended the response. */
  public synchronized boolean hasEnded() {
    return ended;
  }

  public void stall() {
    key.interestOps(0);
  }

  public void readAgain() {
    key.interestOps(SelectionKey.OP_READ).selector().wakeup();
  }

  /** Cuts the connection. The listener hears nothing more. */
  @Override
  public synchronized void close() {
    Io.run(key.channel()::close);
    key.selector().wakeup();
  }

  synchronized void attach(SelectionKey attached) {
    key = attached;
  }

  synchronized void end() {
    ended = true;
    close();
  }

  synchronized void read(byte[] bytes, int length) {
    for (int at = 0; at < length && key.isValid(); ) {
      if (chunkLeft > 0) {
        int count = (int) Math.min(chunkLeft, length - at);
        parser.read(bytes, at, at + count);
        chunkLeft -= count;
        at += count;
      } else if (bytes[at] == '\n') {
        endLine(text.toString().strip());
        text.setLength(0);
        at++;
      } else {
        text.append((char) bytes[at++]);
      }
    }
  }

  private synchronized boolean hasHeaders() {
    return inBody;
  }

  private void endLine(String line) {
    if (inBody) {
      if (!line.isEmpty()) {
        chunkLeft = Long.parseLong(line, 16);
        if (chunkLeft == 0) {
          end();
        }
      }
    } else if (status == 0) {
      status = Integer.parseInt(line.split(" ")[1]);
    } else if (line.isEmpty()) {
      inBody = true;
      chunkLeft = "chunked".equalsIgnoreCase(header("Transfer-Encoding")) ? 0 : Long.MAX_VALUE;
    } else {
      String[] header = line.split(":", 2);
      headers.put(header[0], header[1].strip());
    }
  }

  private static void await(String what, Callable<Boolean> condition) {
    Io.await(what).pollInterval(Duration.ofMillis(5)).until(condition);
  }
}
