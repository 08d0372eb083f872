package io.outboxee.it.console.app;

import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;

/** A resource of the application's own, whose answer shows which library wrote it. */
@Path("account")
public class Accounts {

  @ApplicationPath("rest")
  public static class Rest extends Application {}

  public static class Account {
    public String name = "ann";
    @JsonbTransient public String password = "secret";
  }

  @GET
  @Produces(MediaType.APPLICATION_JSON)
  public Account account() {
    return new Account();
  }
}
