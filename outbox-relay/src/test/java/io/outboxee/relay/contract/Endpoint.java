package io.outboxee.relay.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.outboxee.relay.contract.TransportContract.Fault;
import io.outboxee.relay.internal.http.Reply;
import io.outboxee.relay.internal.http.Request;
import io.outboxee.relay.internal.http.Routes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP server on loopback, which can be made to fail. */
public final class Endpoint implements AutoCloseable {

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile Fault fault;
  private volatile CountDownLatch repaired = new CountDownLatch(0);

  /** Answers a request, given its body. */
  public interface Handler {
    Reply answer(HttpExchange exchange, byte[] body) throws Exception;
  }

  public Endpoint(Handler handler) {
    try {
      server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", exchange -> serve(exchange, handler));
    server.start();
  }

  /** What the servlets make of a request to an application. */
  public static Reply toRoutes(Routes routes, HttpExchange exchange, byte[] body) {
    String path = exchange.getRequestURI().getPath();
    var request =
        new Request(
            path.replace(Routes.PATH, ""),
            exchange.getRequestHeaders()::getFirst,
            new ByteArrayInputStream(body));
    return path.equals("/dapr/subscribe")
        ? routes.subscribe(request, "").orElse(new Reply(404, ""))
        : routes.receive(request);
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Closing the result repairs it. */
  public AutoCloseable inflict(Fault next) {
    repaired = new CountDownLatch(1);
    fault = next;
    return () -> {
      fault = null;
      repaired.countDown();
    };
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  /** One that is down hangs up, so that its port stays its own. */
  private void serve(HttpExchange exchange, Handler handler) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      Fault now = fault;
      if (now == Fault.SLOW) {
        repaired.await();
      }
      if (now == Fault.REJECTS || now == Fault.NO_ROUTE) {
        exchange.sendResponseHeaders(now == Fault.REJECTS ? 500 : 404, -1);
      } else if (now != Fault.DOWN) {
        Reply reply = handler.answer(exchange, body);
        byte[] json = reply.json().getBytes(UTF_8);
        exchange.sendResponseHeaders(reply.status(), json.length == 0 ? -1 : json.length);
        exchange.getResponseBody().write(json);
      }
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
