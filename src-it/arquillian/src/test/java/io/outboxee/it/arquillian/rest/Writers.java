package io.outboxee.it.arquillian.rest;

import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;

/** Its answer shows which library writes the application's REST responses. */
@Path("writer")
public class Writers {

  @ApplicationPath("rest")
  public static class Rest extends Application {}

  public record Writer(@JsonbProperty("jsonb") boolean other) {}

  @GET
  @Produces(MediaType.APPLICATION_JSON)
  public Writer writer() {
    return new Writer(true);
  }
}
