package io.outboxee.it.architecture;

import io.outboxee.Durable;
import io.outboxee.Outbox;
import io.outboxee.OutboxAdmin;
import io.outboxee.sse.Streams;
import jakarta.enterprise.event.Observes;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.persistence.EntityManager;
import jakarta.servlet.http.HttpServletRequest;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** The application that the manual's fragments of code take for granted. */
abstract class Surroundings {

  record Order(String id, BigDecimal total) {}

  record OrderPlaced(String orderId, BigDecimal total) {}

  record PaymentDue(String invoice) {}

  record PriceChanged(String item) {}

  record Progress(String orderId, int percent) {}

  record Row(String id) {}

  record RowImported(String id) {}

  record Snapshot(String position, List<Order> orders) {}

  interface OrderBook {
    List<Order> latest();
  }

  interface Tenant {
    String name();

    void become(String name);
  }

  interface Cache {
    void put(String key, String value);

    void evict(String key);
  }

  interface Archive {
    void write(List<String> events);
  }

  interface Loft {
    void send(String roost, Object message);
  }

  static class Receipts {
    final List<String> sent = new ArrayList<>();
    boolean mailIsDown;

    @Durable("send-receipt")
    void send(@Observes OrderPlaced order) {
      sent.add(order.orderId());
    }
  }

  static class MoneyAdapter implements JsonbAdapter<BigDecimal, String> {
    @Override
    public String adaptToJson(BigDecimal amount) {
      return amount.toString();
    }

    @Override
    public BigDecimal adaptFromJson(String text) {
      return new BigDecimal(text);
    }
  }

  Outbox outbox;
  OutboxAdmin admin;
  Streams streams;
  DataSource dataSource;
  EntityManager em;
  EntityManager entities;
  HttpServletRequest request;
  OrderBook orders;
  Cache cache;
  Archive archive;
  String id;
  String orderId;
  String invoice;
  String customer;
  BigDecimal total;
  Instant dueDate;
  int revision;

  List<Row> rows;
  Statement statement;

  void insert(Row row) throws SQLException {}

  void book(Row row) throws SQLException {}
}
