package io.outboxee.it.faults.app.parts;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Takes the place of the last application where the platform remembers one: in Java 17's method
 * handles for records, and on the stacks of WildFly's request threads. Those keep their first
 * request for good, so it also has to be the one that they are started for.
 */
@WebServlet("/")
public class Bystander extends HttpServlet {

  /** More than WildFly has request threads on a small machine. */
  public static final int REQUESTS = 64;

  private record Value(String text) {}

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    var value = new Value(request.getMethod());
    response.getWriter().print(value + " " + value.hashCode() + value.equals(new Value("")));
    // Holding the thread makes the other requests take other ones.
    LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
  }
}
