package io.outboxee.shop.web;

import io.outboxee.shop.OrderPlaced;
import io.outboxee.shop.Orders;
import io.outboxee.shop.Product;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.CookieParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the order form. */
@Path("orders")
@RequestScoped
public class OrdersResource {

  private static final Pattern NAME = Pattern.compile("\\P{Cc}{1,40}");
  private static final Pattern QUANTITY = Pattern.compile("[1-9]");

  @Inject Orders orders;

  /** Places an order, or answers 400 with what is wrong with it. */
  @POST
  @Produces(MediaType.APPLICATION_JSON)
  public OrderPlaced place(
      @CookieParam(Shopper.COOKIE) @Nullable String cookie,
      @FormParam("customer") @DefaultValue("") String customer,
      @FormParam("product") @DefaultValue("") String product,
      @FormParam("quantity") @DefaultValue("") String quantity) {
    String name = customer.strip();
    if (!NAME.matcher(name).matches()) {
      throw refusal("Give a name of 1 to 40 characters, on one line.");
    }
    if (!QUANTITY.matcher(quantity).matches()) {
      throw refusal("Order from 1 to 9 bags.");
    }
    Product chosen =
        Stream.of(Product.values())
            .filter(each -> each.name().equals(product))
            .findAny()
            .orElseThrow(() -> refusal("Choose one of " + List.of(Product.values()) + "."));
    return orders.place(Shopper.of(cookie), name, chosen, Integer.parseInt(quantity));
  }

  private static BadRequestException refusal(String remedy) {
    return new BadRequestException(
        Response.status(Response.Status.BAD_REQUEST)
            .type(MediaType.TEXT_PLAIN)
            .entity(remedy)
            .build());
  }
}
