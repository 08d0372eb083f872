package io.outboxee.it.streams.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.it.harness.Io;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.function.Consumer;

/** Any number of stream clients, read by one thread. */
public final class Clients implements AutoCloseable {

  private final Selector selector = Io.get(Selector::open);
  private final ByteBuffer buffer = ByteBuffer.allocate(256 << 10);
  private final Thread thread = new Thread(this::run, "clients");

  public Clients() {
    thread.start();
  }

  /** Sends a request, with headers such as {@code Last-Event-ID: 7}, and does not wait. */
  public Connection connect(URI uri, Consumer<EventParser> listener, String... headers) {
    var request = new StringBuilder("GET " + uri.getRawPath());
    request.append(uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
    request.append(" HTTP/1.1\r\nAccept: text/event-stream\r\nHost: " + uri.getAuthority());
    List.of(headers).forEach(header -> request.append("\r\n").append(header));
    var connection = new Connection(listener);
    Io.run(
        () -> {
          var channel = SocketChannel.open(new InetSocketAddress(uri.getHost(), uri.getPort()));
          channel.write(UTF_8.encode(request + "\r\n\r\n"));
          channel.configureBlocking(false);
          connection.attach(channel.register(selector, 0, connection));
        });
    connection.readAgain();
    return connection;
  }

  /** Opens a stream for each listener, and waits until all have begun. */
  public List<Connection> openAll(URI uri, List<? extends Consumer<EventParser>> listeners) {
    List<Connection> all = listeners.stream().map(listener -> connect(uri, listener)).toList();
    Io.await(all.size() + " streams").until(() -> all.stream().allMatch(Connection::isOpen));
    return all;
  }

  @Override
  public void close() {
    thread.interrupt();
    Io.run(thread::join);
    List.copyOf(selector.keys()).forEach(key -> ((Connection) key.attachment()).close());
    Io.run(selector::close);
  }

  private void run() {
    while (!thread.isInterrupted()) {
      Io.run(() -> selector.select(this::read));
    }
  }

  private void read(SelectionKey key) {
    var connection = (Connection) key.attachment();
    try {
      int length = ((SocketChannel) key.channel()).read(buffer.clear());
      if (length < 0) {
        connection.end();
      } else {
        connection.read(buffer.array(), length);
      }
    } catch (IOException cut) {
      connection.end();
    }
  }
}
