package io.outboxee.jpa.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.spi.Application;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PersistenceUnitsTest {

  @TempDir Path folder;

  @Test
  void takesTheDataSourceThatAllJtaUnitsShare() throws IOException {
    String local =
        "<persistence-unit name='r' transaction-type='RESOURCE_LOCAL'>"
            + "<non-jta-data-source>jdbc/reports</non-jta-data-source></persistence-unit>";

    assertThat(
            dataSource(
                unit("\n  jdbc/app\n  ") + local, unit("jdbc/app") + "<!--" + unit("x") + "-->"))
        .isEqualTo("jdbc/app");
  }

  @Test
  void aUnitThatNamesNoneUsesTheServersDefault() throws IOException {
    assertThat(dataSource("<persistence-unit name='app'/>"))
        .isEqualTo("java:comp/DefaultDataSource");
  }

  @Test
  void withSeveralOrNoneItMustBeSet() {
    assertThatThrownBy(() -> dataSource(unit("jdbc/a"), unit("jdbc/b")))
        .hasMessageContainingAll("[jdbc/a, jdbc/b]", "Set outbox.datasource");
    assertThatThrownBy(this::dataSource)
        .hasMessageContainingAll("no JTA persistence unit", "Set outbox.datasource");
  }

  private static String unit(String dataSource) {
    return "<persistence-unit name='app'><jta-data-source>%s</jta-data-source></persistence-unit>"
        .formatted(dataSource);
  }

  private String dataSource(String... unitsOfEachModule) throws IOException {
    List<ClassLoader> loaders = new ArrayList<>();
    for (String units : unitsOfEachModule) {
      Path module = Files.createTempDirectory(folder, "module");
      Files.writeString(
          Files.createDirectory(module.resolve("META-INF")).resolve("persistence.xml"),
          "\uFEFF<persistence xmlns='https://jakarta.ee/xml/ns/persistence'>"
              + units
              + "</persistence>");
      loaders.add(new URLClassLoader(new URL[] {module.toUri().toURL()}, null));
    }
    return PersistenceUnits.dataSource(new Application(loaders));
  }
}
