package io.outboxee.sse.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.spi.EventLog;
import io.outboxee.spi.Settings;
import io.outboxee.spi.StreamMonitor;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.internal.hub.Hub;
import io.outboxee.sse.internal.hub.HubSettings;
import io.outboxee.sse.internal.hub.Item;
import io.outboxee.sse.internal.hub.Permit;
import io.outboxee.sse.internal.hub.Threads;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConnectionsTest {

  private final Hub hub =
      new Hub(
          inert(EventLog.class),
          HubSettings.read(Settings.of(Map.of())),
          inert(Threads.class),
          Runnable::run,
          inert(Item.JsonReader.class),
          StreamMonitor.NONE);

  /** A client may publish as soon as it sees the headers, and expects that event. */
  @Test
  void aStreamIsSubscribedBeforeItsHeadersAreSent() throws IOException {
    List<Integer> subscribers = new ArrayList<>();
    new Connections(hub)
        .accept(StreamRequest.of("orders"), Permit.PUBLIC, inert(HttpServletRequest.class))
        .connect(
            () -> {
              subscribers.add(hub.subscribers("orders"));
              throw new IOException("The client has gone");
            });
    assertThat(subscribers).containsExactly(1);
    assertThat(hub.subscribers("orders")).isZero();
  }

  /** Its methods do nothing, and return more of its kind, or null. */
  private static <T> T inert(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) ->
                method.getReturnType().isInterface() ? inert(method.getReturnType()) : null));
  }
}
