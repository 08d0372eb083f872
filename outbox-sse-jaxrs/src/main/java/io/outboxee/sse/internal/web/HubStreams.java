package io.outboxee.sse.internal.web;

import static java.util.Objects.requireNonNull;

import io.outboxee.spi.EventLog;
import io.outboxee.spi.Mark;
import io.outboxee.spi.PayloadFormat;
import io.outboxee.sse.Notice;
import io.outboxee.sse.StreamEvent;
import io.outboxee.sse.StreamRequest;
import io.outboxee.sse.Streams;
import io.outboxee.sse.internal.hub.Hub;
import io.outboxee.sse.internal.hub.Permit;
import io.outboxee.sse.internal.hub.StreamId;
import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.sse.SseBroadcaster;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** The hub as applications see it. The request is CDI's proxy for the current one. */
record HubStreams(
    Hub hub,
    Logins logins,
    CleanCalls calls,
    EventLog log,
    PayloadFormat format,
    HttpServletRequest http)
    implements Streams {

  private static final int POSITION_SECONDS = 10;

  @Override
  public Response open(StreamRequest request) {
    var connections = new Connections(hub);
    Permit permit = logins.permit(request, http);
    Optional<Refusal> refusal = connections.refusal(request, permit, http);
    if (refusal.isPresent()) {
      return response(refusal.get().status(), refusal.get().headers(), refusal.get().text());
    }
    // As the entity, it takes the response over only after the application's filters have run.
    StreamingOutput stream =
        connections.accept(Hub.guarded(request, calls::filter), permit, http)::connect;
    return response(200, Connections.HEADERS, stream);
  }

  @Override
  public Subscribed subscribe(StreamRequest request, Consumer<StreamEvent> listener) {
    boolean placed = request.after() != null || hub.hasSeenLog();
    return hub.listen(
        Hub.guarded(
            placed ? request : fromNow(request),
            filter -> event -> calls.inRequest(() -> filter.test(event))),
        Logins.permit(request, false),
        event -> calls.run(() -> listener.accept(event)));
  }

  /** For a listener that subscribes while the application starts. */
  private StreamRequest fromNow(StreamRequest request) {
    try {
      return request.after(position());
    } catch (IllegalStateException databaseIsAway) {
      return request; // It gets a reset once that is back.
    }
  }

  @Override
  public String position() {
    return await(log.head());
  }

  @Override
  public String position(String consumer) {
    return await(log.finishedBy(consumer));
  }

  @Override
  public int send(Notice notice) {
    Object data = notice.data();
    return hub.send(notice, data instanceof String text ? text : format.write(data));
  }

  @Override
  public SseBroadcaster broadcaster(String topic) {
    var request = StreamRequest.of(topic);
    Hub.check(request);
    return new TopicBroadcaster(topic, hub, calls, () -> caller(request), this::send);
  }

  @Override
  public void close(String user) {
    logins.close(requireNonNull(user, "user"));
  }

  @Override
  public int subscribers(String topic) {
    return hub.subscribers(topic);
  }

  @Override
  public Map<String, Integer> subscribers() {
    return hub.subscribers();
  }

  @Override
  public long dropped() {
    return hub.dropped();
  }

  /** Outside its request, nothing tells that a sink is anonymous. */
  private TopicBroadcaster.Caller caller(StreamRequest request) {
    try {
      return new TopicBroadcaster.Caller(
          Connections.resumed(request, http),
          logins.permit(request, http),
          RequestSession.of(http));
    } catch (ContextNotActiveException | IllegalStateException noRequest) {
      return new TopicBroadcaster.Caller(
          request, Logins.permit(request, true), RequestSession.NONE);
    }
  }

  private static Response response(int status, Map<String, String> headers, Object entity) {
    Response.ResponseBuilder response = Response.status(status).entity(entity);
    headers.forEach(response::header);
    return response.build();
  }

  private static String await(CompletableFuture<Mark> mark) {
    try {
      return StreamId.of(mark.get(POSITION_SECONDS, TimeUnit.SECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while reading the log's position.", e);
    } catch (ExecutionException | TimeoutException e) {
      if (e.getCause() instanceof IllegalArgumentException unknownConsumer) {
        throw new IllegalArgumentException(unknownConsumer.getMessage(), e);
      }
      throw new IllegalStateException(
          "The database did not give the log's position. Try again when it is back.", e);
    }
  }
}
