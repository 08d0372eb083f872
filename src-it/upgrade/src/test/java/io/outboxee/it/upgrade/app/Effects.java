package io.outboxee.it.upgrade.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.Delivery;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.StringJoiner;
import org.eclipse.microprofile.config.ConfigProvider;

/** The table {@code effect}. It has no constraint that could hide a repeat. */
@Path("effects")
@ApplicationScoped
public class Effects {
  private final String node = ConfigProvider.getConfig().getValue("shop.node", String.class);
  private final Jsonb json = JsonbBuilder.create();

  /** All rows in the order of their writing, as JSON. */
  @POST
  public byte[] read() throws Exception {
    var rows = new StringJoiner(",", "[", "]");
    try (Connection connection = Sql.connect();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("select body from effect order by written")) {
      while (row.next()) {
        rows.add(new String(row.getBytes(1), UTF_8));
      }
    }
    return rows.toString().getBytes(UTF_8);
  }

  void write(String consumer, ShopEvent event, Delivery delivery) throws Exception {
    write(
        consumer,
        delivery.attempt(),
        new Effect.Content(
            event.number(),
            delivery.id(),
            delivery.type(),
            delivery.topic(),
            delivery.key(),
            delivery.headers(),
            event.toString()));
  }

  void write(String writer, int attempt, Effect.Content content) throws Exception {
    try (Connection connection = Sql.connect();
        PreparedStatement insert =
            connection.prepareStatement("insert into effect (body) values (?)")) {
      insert.setBytes(1, json.toJson(new Effect(writer, node, attempt, content)).getBytes(UTF_8));
      insert.execute();
    }
  }

  @PreDestroy
  void close() throws Exception {
    json.close();
  }
}
