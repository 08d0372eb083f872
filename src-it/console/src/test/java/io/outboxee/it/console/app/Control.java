package io.outboxee.it.console.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.Envelope;
import io.outboxee.Outbox;
import io.outboxee.Subscription;
import io.outboxee.Subscriptions;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.net.ConnectException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** Lets a test add a consumer with a topic of its name, publish to it, and break or stall it. */
@WebServlet("/control/*")
public class Control extends HttpServlet {

  @Inject Outbox outbox;
  @Inject Subscriptions subscriptions;
  @Inject UserTransaction transaction;

  private final Set<String> broken = ConcurrentHashMap.newKeySet();
  private final Map<String, CountDownLatch> stalled = new ConcurrentHashMap<>();
  private final Map<String, List<String>> seen = new ConcurrentHashMap<>();

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String name = request.getParameter("name");
    switch (request.getPathInfo()) {
      case "/subscribe" -> subscribe(name);
      case "/unsubscribe" -> subscriptions.unsubscribe(name);
      case "/break" -> broken.add(name);
      case "/mend" -> broken.remove(name);
      case "/stall" -> stalled.put(name, new CountDownLatch(1));
      case "/release" -> stalled.remove(name).countDown();
      case "/publish" -> publish(name, request);
      default ->
          response.getOutputStream().write(String.join("\n", seen.get(name)).getBytes(UTF_8));
    }
  }

  private void subscribe(String name) {
    seen.put(name, new CopyOnWriteArrayList<>());
    subscriptions.subscribe(
        Subscription.of(name, Order.class).topics(name).transactional(),
        (order, delivery) -> {
          stalled.getOrDefault(name, new CountDownLatch(0)).await();
          if (broken.contains(name)) {
            throw new IllegalStateException(
                "No receipt for " + order,
                new ConnectException("The mail server refused order " + order.number()));
          }
          seen.get(name).add(order.customer() + order.number());
        });
  }

  /** Orders numbered from 1 for each customer, in turns. */
  private void publish(String topic, HttpServletRequest request) throws IOException {
    try {
      transaction.begin();
      for (int number = 1; number <= Integer.parseInt(request.getParameter("each")); number++) {
        for (String customer : request.getParameter("customers").split(",")) {
          var order = new Order(customer, number, request.getParameter("note"));
          outbox.publish(Envelope.of(order).topic(topic).header("tenant", order.note()));
        }
      }
      transaction.commit();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
