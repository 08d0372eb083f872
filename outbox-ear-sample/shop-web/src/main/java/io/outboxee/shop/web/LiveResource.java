package io.outboxee.shop.web;

import io.outboxee.shop.Ledger;
import io.outboxee.shop.Orders;
import io.outboxee.shop.Product;
import io.outboxee.shop.Receipt;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.Streams;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.CookieParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot of the shop, and the stream that goes on from it with no gap. */
@Path("live")
@RequestScoped
public class LiveResource {

  private static final int LATEST = 50;

  @Inject Streams streams;
  @Inject Orders orders;
  @Inject Ledger ledger;

  /** The position comes first, so an event that the queries miss is sure to be after it. */
  @GET
  @Path("snapshot")
  @Produces(MediaType.APPLICATION_JSON)
  public Response snapshot(
      @CookieParam(Shopper.COOKIE) @Nullable String cookie, @Context UriInfo uri) {
    UUID shopper = Shopper.of(cookie);
    String position = streams.position();
    var snapshot =
        new Snapshot(
            position,
            Stream.of(Product.values())
                .map(each -> new Snapshot.Offer(each, each.title(), each.taste(), each.price()))
                .toList(),
            orders.latest(LATEST).stream()
                .map(each -> new Snapshot.Order(each.placed(), each.isReceiptSent()))
                .toList(),
            ledger.totals(),
            orders.inbox(shopper, LATEST));
    return Response.ok(snapshot)
        .cookie(Shopper.cookie(shopper, uri))
        .header(HttpHeaders.CACHE_CONTROL, "no-store")
        .build();
  }

  /**
   * Everyone's orders and the revenue, but only the shopper's own inbox. The library reads {@code
   * ?after=} and {@code Last-Event-ID}, and filters what it replays too.
   */
  @GET
  @Path("stream")
  public Response stream(@CookieParam(Shopper.COOKIE) @Nullable String cookie) {
    String shopper = Shopper.of(cookie).toString();
    return streams.open(
        StreamRequest.of("orders", "revenue", MailResource.TOPIC, Receipt.TOPIC)
            .filter(event -> !event.topic().equals(Receipt.TOPIC) || shopper.equals(event.key())));
  }
}
