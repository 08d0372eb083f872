package io.outboxee.it.arquillian.plain;

import io.outboxee.Durable;
import io.outboxee.Outbox;
import io.outboxee.OutboxAdmin;
import io.outboxee.it.arquillian.Waiting;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Publishes the query of a request, and answers with all that its consumer has had. */
@WebServlet("/say")
public class Neighbour extends HttpServlet {

  public record Said(String text) {}

  /** Its publisher and its consumer. */
  @ApplicationScoped
  public static class Voice {

    static final List<String> HEARD = new CopyOnWriteArrayList<>();

    @Inject Outbox outbox;

    @Transactional
    public void say(String text) {
      outbox.publish(new Said(text));
    }

    @Durable("hear")
    void hear(@Observes Said said) {
      HEARD.add(said.text());
    }
  }

  @Inject Voice voice;
  @Inject OutboxAdmin admin;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    voice.say(request.getQueryString());
    admin.awaitIdle(Waiting.PATIENCE);
    response.getWriter().print(Voice.HEARD);
  }
}
