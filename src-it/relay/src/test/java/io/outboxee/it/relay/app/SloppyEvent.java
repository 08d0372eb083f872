package io.outboxee.it.relay.app;

import io.outboxee.EventType;
import io.outboxee.Outbox;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;

/** Whoever reads it outside a transaction is left with one. */
@EventType(name = "desk.sloppy", topic = "requests")
public record SloppyEvent(String text) {

  public SloppyEvent {
    try {
      UserTransaction transaction = CDI.current().select(UserTransaction.class).get();
      if (transaction.getStatus() == Status.STATUS_NO_TRANSACTION) {
        transaction.begin();
      }
    } catch (SystemException | NotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Publishes one. */
  @WebServlet("/sloppy")
  public static class Publisher extends HttpServlet {

    @Inject UserTransaction transaction;
    @Inject Outbox outbox;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
        throws ServletException {
      try {
        transaction.begin();
        outbox.publish(new SloppyEvent("hello"));
        transaction.commit();
      } catch (Exception e) {
        throw new ServletException(e);
      }
    }
  }
}
