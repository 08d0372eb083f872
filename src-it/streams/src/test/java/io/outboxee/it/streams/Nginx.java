package io.outboxee.it.streams;

import io.outboxee.it.harness.Child;
import io.outboxee.it.harness.Io;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * nginx from the PATH in front of nodes, with its own defaults except for the lines it is given.
 */
final class Nginx implements AutoCloseable {

  private static final String CONFIG =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      events {}
      http {
        access_log off;
        client_body_temp_path temp;
        proxy_temp_path temp;
        fastcgi_temp_path temp;
        uwsgi_temp_path temp;
        scgi_temp_path temp;
        %s
        upstream nodes { %s }
        server {
          listen 127.0.0.1:%s;
          location / { proxy_pass http://nodes; }
        }
      }
      """;

  private final int port = Io.freePort();
  private final Path base = Path.of("target", "nginx-" + port).toAbsolutePath();
  private final Child process;

  Nginx(String lines, App... nodes) {
    String servers =
        Stream.of(nodes)
            .map(node -> "server 127.0.0.1:" + node.server().port() + ";")
            .collect(Collectors.joining(" "));
    Path config = Io.write(base.resolve("nginx.conf"), CONFIG.formatted(lines, servers, port));
    Path log = Io.write(Path.of("target", "logs", "nginx-" + port + ".log"), "");
    process =
        Child.start(List.of("nginx", "-e", "stderr", "-p", "" + base, "-c", "" + config), log);
    Io.await("nginx; see " + log)
        .ignoreException(ConnectException.class)
        .untilAsserted(() -> new Socket("127.0.0.1", port).close());
  }

  String url(String path) {
    return "http://127.0.0.1:" + port + path;
  }

  @Override
  public void close() {
    process.close();
    Io.delete(base);
  }
}
