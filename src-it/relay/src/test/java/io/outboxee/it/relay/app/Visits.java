package io.outboxee.it.relay.app;

import io.outboxee.Durable;
import io.outboxee.EventKey;
import io.outboxee.EventSearch;
import io.outboxee.EventType;
import io.outboxee.OutboxAdmin;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/** Takes the events of senders of other makes. */
@ApplicationScoped
public class Visits {

  @EventType(name = "desk.visited", topic = "visits")
  public record Visited(@EventKey String customer, int number, Optional<String> note) {}

  @EventType(name = "desk.closed", topic = "visits")
  public record Closed() {}

  /** Erases the key in its query, and answers with how many events that was. */
  @WebServlet("/erase")
  public static class Eraser extends HttpServlet {

    @Inject OutboxAdmin admin;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      response.getWriter().print(admin.erase(EventSearch.all().key(request.getQueryString())));
    }
  }

  @Inject Ledger ledger;

  @Durable("visits")
  @Transactional
  void visit(@Observes Visited visit) throws SQLException {
    ledger.write("visited", visit.customer(), visit.number());
  }

  @Durable("closings")
  @Transactional
  void close(@Observes Closed closed) throws SQLException {
    ledger.write("visited", "nobody", 0);
  }
}
