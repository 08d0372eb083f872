package io.outboxee.it.upgrade.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Io;
import io.outboxee.it.upgrade.Javac;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shows that the check of the API can fail, and that it lets the library grow. */
class ApiBreaksTest {
  private static final String API = "io.outboxee";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { public void m(String s, int[] i) {} } | class A {} | A.m(String, int[])
          class A { protected void m() {} } | class A { void m() {} } | A.m()
          class A { public int m() { return 0; } } | class A { public long m() { return 0; } } | A.m()
          class A { public void m() {} } | class A { public void m() throws Exception {} } | A.m()
          class A { public static class B {} } | class A {} | A.B
          class A {} | final class A {} | A
          class A implements Cloneable {} | class A {} | A
          record A(int x) {} | record A(int x, int y) {} | new A(int)
          enum A { ON, OFF } | enum A { ON } | A.OFF
          interface A { void m(); } | interface A { void m(); void n(); } | A.n()
          @interface A {} | @interface A { int x(); } | A.x()
          interface A { java.util.List<String> m(); } | interface A { java.util.List<Long> m(); } | A.m()
          interface A { void m(java.util.List<String> l); } | interface A { void m(java.util.List<Long> l); } | A.m(List)
          """)
  void aBreakIsNamed(String older, String newer, String name) {
    assertThat(breaks(List.of(jar(API, older)), List.of(jar(API, newer)))).containsExactly(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { void m() {} } | class A { public void n() {} }
          class A { static class B { public void m() {} } } | class A {}
          class A { int m() { return 0; } } | class A { long m() { return 0; } }
          interface A { void m(); } | interface A { void m(); default void n() {} }
          interface A {} | interface A { interface B { void m(); } }
          @interface A {} | @interface A { int x() default 1; }
          """)
  void growthAndHiddenChangesAreNoBreak(String older, String newer) {
    assertThat(breaks(List.of(jar(API, older)), List.of(jar(API, newer)))).isEmpty();
  }

  @Test
  void aClassMayMoveToANewModuleButNotToAnotherPackage() {
    File api = jar(API, "class A {}");
    File other = jar("io.outboxee.other", "class A {}");

    assertThat(breaks(List.of(api), List.of(other, api))).isEmpty();
    assertThat(breaks(List.of(api), List.of(other))).containsExactly("A");
  }

  @Test
  void internalPackagesChangeFreely() {
    File api = jar(API, "class A {}");
    File engine = jar("io.outboxee.internal.engine", "class A {}");
    File module = jar("io.outboxee.sse.internal", "class A {}");
    File spi = jar("io.outboxee.spi", "class A {}");

    assertThat(breaks(List.of(api, engine, module, spi), List.of(api))).isEmpty();
  }

  @Test
  void onlyARowWithAStepInTheComingVersionListsABreak() {
    String changelog =
        """
        # Changelog
        ## 0.3.0
        ### Streams
        | `InAnotherTable` | Text |
        ### Breaks of the API
        `InProse` has changed.

        | What | Step |
        |---|---|
        | `A.m(String, int)`, `new B()` | Call `InTheStep` |
        | `WithNoStep` | |
        ### Relays
        | `AfterTheTable` | Text |
        ## 0.2.0
        ### Breaks of the API
        | `Released` | Text |
        """;

    assertThat(Changelog.listedBreaks(changelog)).containsExactly("A.m(String, int)", "new B()");
    assertThat(Changelog.listedBreaks("## 0.4.0\n" + changelog)).isEmpty();
  }

  private static Set<String> breaks(List<File> older, List<File> newer) {
    return ApiBreaks.between(older, newer, List.of()).keySet();
  }

  /** A jar with one public type named {@code A}. */
  private File jar(String packageName, String type) {
    Path module = Io.get(() -> Files.createTempDirectory(folder, "module"));
    Io.write(module.resolve("src/A.java"), "package " + packageName + "; public " + type);
    Path classes = Javac.compile(module.resolve("src"), List.of(), module.resolve("classes"));
    File jar = module.resolve("module.jar").toFile();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.getPath(), "-C", classes.toString(), ".");
    return jar;
  }
}
