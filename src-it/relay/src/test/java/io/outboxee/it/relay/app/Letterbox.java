package io.outboxee.it.relay.app;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.sql.SQLException;

/** Has the client ask in the transaction of a message. It rolls each first delivery back. */
@MessageDriven(
    activationConfig = {
      @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "jms/letters"),
      @ActivationConfigProperty(
          propertyName = "destinationType",
          propertyValue = "jakarta.jms.Queue")
    })
public class Letterbox implements MessageListener {

  /** Sends its query as a letter. */
  @WebServlet("/write")
  public static class Writer extends HttpServlet {

    @Resource ConnectionFactory factory;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
      try (JMSContext context = factory.createContext()) {
        context.createProducer().send(context.createQueue("letters"), request.getQueryString());
      }
    }
  }

  @Inject Client client;
  @Resource MessageDrivenContext context;

  @Override
  public void onMessage(Message letter) {
    try {
      client.ask(letter.getBody(String.class));
      if (!letter.getJMSRedelivered()) {
        context.setRollbackOnly();
      }
    } catch (JMSException | SQLException e) {
      throw new EJBException(e);
    }
  }
}
