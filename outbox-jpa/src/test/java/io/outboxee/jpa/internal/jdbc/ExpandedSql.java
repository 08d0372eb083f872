package io.outboxee.jpa.internal.jdbc;

import static java.util.stream.Collectors.joining;

import io.outboxee.spi.Settings;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every statement that the store can send to one database, for the schema {@code shop}. */
final class ExpandedSql {

  private static final Pattern ENTRY = Pattern.compile("(?ms)^-- name: (\\S+)$(.*?)(?=^--|\\z)");
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(; )?(/\\*|(begin|create|declare|delete|do|exec|insert|listen|select|set|update) |with \\w)");
  private static final Pattern MARKER = Pattern.compile("\\?");

  final Statements statements;

  ExpandedSql(Dialect dialect) {
    statements =
        new Database(null, Settings.of(Map.of("outbox.db-schema", "shop"))).statementsFor(dialect);
  }

  /** The requests of each entry that is a whole statement, in the order of the files. */
  Map<String, List<Statements.Request>> requests() {
    Map<String, String> texts = new LinkedHashMap<>();
    Statements.filesOf(statements.dialect()).stream()
        .flatMap(file -> ENTRY.matcher(SqlFiles.read(file)).results())
        .forEach(entry -> texts.put(entry.group(1), entry.group(2)));
    Map<String, List<Statements.Request>> requests = new LinkedHashMap<>();
    requests.put("stage", List.of(new Statements.Request(statements.stageInsert(2), List.of())));
    texts.forEach(
        (name, text) -> {
          boolean takesArguments = text.matches("(?s).*\\$\\d.*");
          if (!takesArguments && STATEMENT.matcher(statements.fragment(name)).lookingAt()) {
            requests.put(name, statements.requests(name));
          }
        });
    return requests;
  }

  /** The same as a file for people, in which parameters have their names and long lines break. */
  String readable() {
    return requests().entrySet().stream()
        .map(entry -> "-- name: " + entry.getKey() + "\n" + readable(entry.getValue()))
        .collect(joining("\n"))
        .replace(statements.fragment("sender"), "<the node's random id>");
  }

  private static String readable(List<Statements.Request> requests) {
    return requests.stream()
        .flatMap(ExpandedSql::withNamedParameters)
        .map(statement -> SqlLayout.of(statement) + ";\n")
        .collect(joining());
  }

  private static Stream<String> withNamedParameters(Statements.Request request) {
    Iterator<String> names = request.parameters().iterator();
    String text =
        MARKER
            .matcher(request.text())
            .replaceAll(marker -> names.hasNext() ? ":" + names.next() : "?");
    return SqlFiles.split(text).stream();
  }
}
