package io.outboxee.it.faults.app;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.stream.Stream;

/** Answers a failure with the messages that the application's own code could see. */
@Provider
public class Failures implements ExceptionMapper<Exception> {
  @Override
  public Response toResponse(Exception failure) {
    return Response.serverError().type("text/plain").entity(describe(failure)).build();
  }

  private static String describe(Throwable failure) {
    return Stream.concat(Stream.of(failure.getSuppressed()), Stream.ofNullable(failure.getCause()))
        .map(Failures::describe)
        .reduce(failure + "\n", String::concat);
  }
}
