package io.outboxee.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.ServerKind;
import java.net.http.HttpRequest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Every check, on one start of each server. Each test has a consumer and a topic of its own. */
@ParameterizedClass
@EnumSource(ServerKind.class)
class ConsoleIT {

  private static Site site;

  @Parameter ServerKind kind;

  @BeforeParameterizedClassInvocation
  static void start(ServerKind kind) {
    site = Site.start(kind.server());
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    site.close();
  }

  /** WildFly turns to Jackson if it sees one of its annotations in any jar. */
  @Test
  void theModulesLeaveTheApplicationsOwnJsonToJsonb() {
    var request = HttpRequest.newBuilder(site.server().uri("/app/rest/account"));
    assertThat(Client.send(request).body()).isEqualTo("{\"name\":\"ann\"}");
  }

  @Nested
  class Access extends AccessChecks {
    Access() {
      super(ConsoleIT.site);
    }
  }

  @Nested
  class Api extends ApiChecks {
    Api() {
      super(ConsoleIT.site);
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = "browser", matches = "true")
  class Page extends PageChecks {
    Page() {
      super(ConsoleIT.site);
    }
  }
}
