package io.outboxee.it.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.outboxee.it.harness.Io;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;

/** Calls the API as a user, or as nobody, and holds each answer to the OpenAPI description. */
record Client(URI console, String user) {

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A response, whose body is read only when it is checked. */
  record Reply(HttpResponse<String> response) {

    JsonNode ok() {
      assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
      return OpenApi.checkedAnswer(response);
    }

    void isProblem(int status, String detail) {
      assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
      JsonNode problem = OpenApi.checkedProblem(response);
      assertThat(problem.get("status").asInt()).isEqualTo(status);
      assertThat(problem.get("detail").asText()).contains(detail);
    }
  }

  Reply get(String path) {
    return call("GET", "api/" + path, "");
  }

  /** Single quotes in the body stand for double ones. */
  Reply post(String path, String body, String... headers) {
    return call("POST", "api/" + path, body.replace('\'', '"'), headers);
  }

  Reply delete(String path) {
    return call("DELETE", "api/" + path, "");
  }

  Reply call(String method, String path, String body, String... headers) {
    var request =
        HttpRequest.newBuilder(console.resolve(path))
            .method(
                method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body))
            .header("Content-Type", "application/json");
    if (user != null) {
      request.header("Authorization", authorization(user));
    }
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    return new Reply(send(request));
  }

  static String authorization(String user) {
    return "Basic "
        + Base64.getEncoder().encodeToString((user + ":" + Site.PASSWORD).getBytes(UTF_8));
  }

  static HttpResponse<String> send(HttpRequest.Builder request) {
    return Io.get(() -> HTTP.send(request.build(), BodyHandlers.ofString()));
  }
}
