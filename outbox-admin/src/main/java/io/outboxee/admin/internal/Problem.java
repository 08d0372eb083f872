package io.outboxee.admin.internal;

import static java.util.Objects.requireNonNull;

import io.outboxee.Schemas;
import io.outboxee.UnknownConsumer;
import io.outboxee.admin.internal.json.ProblemJson;
import io.outboxee.spi.store.StoreException;
import java.util.Map;

/** A refusal, sent as the problem details of RFC 9457. */
final class Problem extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private static final Map<Integer, String> TITLES =
      Map.of(
          400, "Bad Request",
          401, "Unauthorized",
          403, "Forbidden",
          404, "Not Found",
          405, "Method Not Allowed",
          409, "Conflict",
          413, "Content Too Large",
          415, "Unsupported Media Type",
          503, "Service Unavailable");

  final int status;
  final Map<String, String> headers;

  Problem(int status, String detail) {
    this(status, detail, Map.of());
  }

  Problem(int status, String detail, Map<String, String> headers) {
    super(detail, null, false, false);
    this.status = status;
    this.headers = headers;
  }

  /** What an exception of the library means to a client. Any other is thrown again. */
  static Problem of(RuntimeException e) {
    String message = String.valueOf(e.getMessage());
    if (e instanceof Problem problem) {
      return problem;
    } else if (e instanceof UnknownConsumer) {
      return new Problem(404, message);
    } else if (e instanceof IllegalStateException || e instanceof Schemas.BreakingChange) {
      return new Problem(409, message);
    } else if (e instanceof IllegalArgumentException) {
      return new Problem(400, message);
    } else if (e instanceof StoreException) {
      return new Problem(
          503,
          "The outbox's database failed (" + message + "). A change may have been made in part.");
    }
    throw e;
  }

  ProblemJson body() {
    return new ProblemJson(
        status, requireNonNull(TITLES.get(status)), String.valueOf(getMessage()));
  }
}
