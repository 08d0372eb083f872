package io.outboxee.it.upgrade.app;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Answers an exception with its stack trace. */
@Provider
public class Failure implements ExceptionMapper<Exception> {
  @Override
  public Response toResponse(Exception failure) {
    var trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return Response.serverError().type("text/plain").entity(trace.toString()).build();
  }
}
