package io.outboxee.it.architecture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Java compiles, and its links lead somewhere. */
class ManualTest {

  private static final Path ROOT = Path.of("../..");
  private static final String INJECTED = "(?m)^(@Inject \\w+ \\w+;)";
  private static final String FRAGMENT =
      """
      package io.outboxee.it.architecture;
      import static org.assertj.core.api.Assertions.*;
      import com.fasterxml.jackson.databind.*;
      import com.fasterxml.jackson.databind.json.JsonMapper;
      import io.outboxee.*;
      import io.outboxee.jackson.*;
      import io.outboxee.relay.*;
      import io.outboxee.sse.*;
      import io.outboxee.test.*;
      import jakarta.annotation.Priority;
      import jakarta.enterprise.context.*;
      import jakarta.enterprise.event.*;
      import jakarta.inject.*;
      import jakarta.json.bind.*;
      import jakarta.transaction.Transactional;
      import jakarta.ws.rs.GET;
      import jakarta.ws.rs.Path;
      import jakarta.ws.rs.core.*;
      import jakarta.ws.rs.core.Response.Status;
      import java.math.*;
      import java.security.*;
      import java.sql.SQLException;
      import java.time.*;
      import java.util.*;
      import org.flywaydb.core.Flyway;
      import org.junit.jupiter.api.*;
      import %s.Produces;
      class %s extends Surroundings { %s }
      """;

  @Test
  void itsJavaCompiles(@TempDir Path folder) throws IOException {
    List<String> sources = new ArrayList<>();
    for (Path page : pages()) {
      for (String code : matches("(?s)```java\\R(.*?)```", Files.readString(page))) {
        boolean whole = code.startsWith("package ");
        String name =
            whole
                ? matches("public (?:class|record) (\\w+)", code).get(0)
                : page.getFileName().toString().replaceAll("\\W", "_") + sources.size();
        Path file = folder.resolve(name + ".java");
        sources.add(Files.writeString(file, whole ? code : completed(name, code)).toString());
      }
    }
    var errors = new ByteArrayOutputStream();
    String[] arguments =
        Stream.concat(Stream.of("-proc:none", "-d", folder.toString()), sources.stream())
            .toArray(String[]::new);

    int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments);

    assertThat(sources).isNotEmpty();
    assertThat(status).withFailMessage(errors.toString(UTF_8)).isZero();
  }

  @Test
  void itsLinksLeadToAFileAndAHeading() throws IOException {
    for (Path page : pages()) {
      for (String link : matches("]\\((?!https?:)([^)]+)\\)", Files.readString(page))) {
        String[] parts = link.split("#", -1);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        assertThat(target).as("%s in %s", link, page).exists();
        if (parts.length > 1) {
          assertThat(anchors(target)).as("%s in %s", link, page).contains(parts[1]);
        }
      }
    }
  }

  /** A fragment is members or statements, and two dots stand for what it leaves out. */
  private static String completed(String name, String fragment) {
    String code = fragment.replace("{ .. }", "{}").replace("(..)", "(null)");
    String rest = code.replaceAll(INJECTED, "").strip();
    String members =
        rest.matches("(?s)(@|private ).*")
            ? code
            : String.join("", matches(INJECTED, code))
                + "void run() throws Exception {\n"
                + rest
                + "\n}";
    String produces = code.contains("@GET") ? "jakarta.ws.rs" : "jakarta.enterprise.inject";
    return FRAGMENT.formatted(produces, name, members);
  }

  private static List<String> anchors(Path page) throws IOException {
    return matches("(?m)^#+ (.*)", Files.readString(page)).stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files =
        Files.find(ROOT, 2, (file, unused) -> file.toString().endsWith(".md"))) {
      return files.toList();
    }
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
