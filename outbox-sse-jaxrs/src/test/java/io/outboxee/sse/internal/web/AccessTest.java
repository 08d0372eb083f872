package io.outboxee.sse.internal.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.spi.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest {

  private final Access access =
      Access.read(
          Settings.of(
              Map.of(
                  "outbox.sse.public-topics", "news, prices",
                  "outbox.sse.topic.shop.orders.roles", "staff, admin",
                  "outbox.sse.topic.blank.roles", " ",
                  "OUTBOX_SSE_TOPIC_AUDIT_LOG_ROLES", "admin")));

  @Test
  void everyTopicOfARequestMustBeOpenToItsCaller() {
    assertThat(status(null, "news", "prices")).isEqualTo(200);
    assertThat(status(null, "news", "shop.orders")).isEqualTo(401);
    assertThat(status("staff", "news", "shop.orders")).isEqualTo(200);
    assertThat(status("staff", "shop.orders", "audit-log")).isEqualTo(403);
    assertThat(status("admin", "shop.orders", "audit-log")).isEqualTo(200);
    assertThat(status("admin", "news", "secrets")).isEqualTo(404);
    assertThat(status("admin", "blank")).isEqualTo(404);
    assertThat(status("admin", "")).isEqualTo(404);
  }

  @ParameterizedTest
  @CsvSource({"*, whole names", "orders, Remove one"})
  void settingsThatCouldOpenTooMuchAreRefused(String topics, String remedy) {
    var settings =
        Settings.of(
            Map.of("outbox.sse.public-topics", topics, "outbox.sse.topic.orders.roles", "a"));
    Access.read(settings);
    assertThatThrownBy(settings::check).hasMessageContaining(remedy);
  }

  /** Each key has the value {@code staff}, unless it is given another. */
  @ParameterizedTest
  @CsvSource({
    "outbox.sse.topic.audit-log.roles, audit-log",
    "outbox.sse.topic.audit.log.roles, audit.log",
    "Outbox.SSE.Topic.Audit.Log.Roles, Audit.Log",
    "\uFEFFoutbox.sse.topic.audit_log.roles, audit_log",
    "outbox.sse.topic.audit-log.roles outbox.sse.topic.audit.log.roles, audit-log audit.log",
    "OUTBOX_SSE_TOPIC_AUDIT_LOG_ROLES outbox.sse.topic.audit.log.roles, audit-log",
    "OUTBOX_SSE_TOPIC_AUDIT_LOG_ROLES outbox.sse.topic.Audit.Log.roles, Audit.Log",
    "OUTBOX_SSE_TOPIC_AUDIT_LOG_ROLES OUTBOX_SSE_TOPIC_AUDIT_LOG_NAME=audit:log, audit:log",
    "outbox.sse.topic.any.roles outbox.sse.topic.any.name=audit$log, audit$log"
  })
  void keyOpensOnlyTheTopicThatItNames(String keys, String opened) {
    Map<String, String> values = new HashMap<>();
    for (String key : keys.split(" ")) {
      values.put(key.split("=")[0], key.contains("=") ? key.split("=")[1] : "staff");
    }
    Access read = Access.read(Settings.of(values));
    var topics =
        List.of(
            "audit-log", "audit.log", "Audit.Log", "audit_log", "audit:log", "audit$log", "any");
    assertThat(topics.stream().filter(topic -> statusOf(read, "staff", topic) == 200))
        .containsExactly(opened.split(" "));
  }

  private int status(String role, String... topics) {
    return statusOf(access, role, topics);
  }

  private static int statusOf(Access access, String role, String... topics) {
    return access
        .refusal(List.of(topics), role == null, asked -> asked.equals(role))
        .map(Refusal::status)
        .orElse(200);
  }
}
