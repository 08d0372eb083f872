package io.outboxee.it.upgrade.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Wars;
import io.outboxee.it.upgrade.Release;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A program that was written for the release still builds and links. */
class ApiIT {

  /** Today's jars are those that the names of the released modules bring. */
  @Test
  void theChangelogListsEveryBreakOfTheApi() {
    List<File> today = Wars.classPath().stream().filter(Release::isOurs).toList();

    var unlisted = ApiBreaks.between(Release.jars(), today, Release.thirdParties());
    Changelog.listedBreaks(Io.read(Release.ROOT.resolve("CHANGELOG.md"))).forEach(unlisted::remove);

    assertThat(unlisted)
        .as(
            "Breaks of the released API. Undo each, or give it a row with its upgrade step under"
                + " '%s' in CHANGELOG.md",
            Changelog.HEADING)
        .isEmpty();
  }
}
