package io.outboxee.it.upgrade.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Wars;
import io.outboxee.it.upgrade.Release;
import java.io.File;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A program that was written for the release still works, but for what the changelog lists. */
class ApiIT {
  private static final String REMEDY =
      "Breaks of the released API. Undo each, or give it a row with its upgrade step under '%s' in CHANGELOG.md"
          .formatted(Changelog.HEADING);

  /** The jars that the names of the released modules bring today. */
  private final List<File> today = Wars.classPath().stream().filter(Release::isOurs).toList();

  private final List<String> listed =
      Changelog.listedBreaks(Io.read(Release.ROOT.resolve("CHANGELOG.md")));

  @Test
  void itsJavaCompilesAndLinks() {
    var breaks = ApiBreaks.between(Release.jars(), today, Release.thirdParties());

    listed.forEach(breaks::remove);

    assertThat(breaks).as(REMEDY).isEmpty();
  }

  @Test
  void itsSettingsAreStillInTheManual() {
    Set<String> released = Names.ofSettings(Release.docs());

    assertThat(released).contains("outbox.lease", "outbox.schema.missing");
    assertKept(released, Names.ofSettings(Release.ROOT.resolve("docs")));
  }

  @Test
  void itsRestCallsAndTheirFieldsAreStillThere() {
    Set<String> released = Names.ofRestApi(Release.jars());

    assertThat(released).contains("GET /overview", "Consumer.paused");
    assertKept(released, Names.ofRestApi(today));
  }

  private void assertKept(Set<String> released, Set<String> current) {
    assertThat(released.stream().filter(name -> !current.contains(name) && !listed.contains(name)))
        .as(REMEDY)
        .isEmpty();
  }
}
