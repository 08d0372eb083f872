package io.outboxee.jpa.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The named statements for one database and one set of tables. Safe on any thread. */
final class Statements {

  private static final Pattern ENTRY =
      Pattern.compile("(?ms)^-- name: (\\S+)$(.*?)(?=^-- name: |\\z)");
  private static final Pattern FRAGMENT = Pattern.compile("\\{([a-z-]+)}");
  private static final Pattern PARAMETER = Pattern.compile("(?<![:\\w]):([a-zA-Z]+)");

  private final Dialect dialect;
  private final TableNames names;
  private final Map<String, String> values;
  private final Map<String, String> entries = new HashMap<>();
  private final Map<String, List<Request>> requests = new ConcurrentHashMap<>();
  private final Map<Integer, String> stageInserts = new ConcurrentHashMap<>();

  /** SQL for the driver, with the name of each of its parameters. */
  record Request(String text, List<String> parameters) {}

  Statements(Dialect dialect, TableNames names, Map<String, String> values) {
    this.dialect = dialect;
    this.names = names;
    this.values = values;
    for (String file : List.of("statements.sql", dialect.folder() + "/statements.sql")) {
      ENTRY
          .matcher(SqlFiles.read(file))
          .results()
          .forEach(
              entry ->
                  entries.put(entry.group(1), String.join("; ", SqlFiles.split(entry.group(2)))));
    }
  }

  Dialect dialect() {
    return dialect;
  }

  TableNames names() {
    return names;
  }

  String fragment(String name) {
    return FRAGMENT
        .matcher(values.containsKey(name) ? "{" + name + "}" : expand(name))
        .replaceAll(value -> Matcher.quoteReplacement(requireNonNull(values.get(value.group(1)))));
  }

  /** An entry with the entries that it refers to, but with its values still to be put in. */
  private String expand(String name) {
    return FRAGMENT
        .matcher(requireNonNull(entries.get(name), name))
        .replaceAll(
            inner ->
                Matcher.quoteReplacement(
                    values.containsKey(inner.group(1)) ? inner.group() : expand(inner.group(1))));
  }

  List<Request> requests(String name) {
    return requests.computeIfAbsent(name, this::compile);
  }

  /** The statement that stages this many events. */
  String stageInsert(int rows) {
    return stageInserts.computeIfAbsent(
        rows,
        count ->
            names.applyTo(fragment("stage"))
                + " "
                + String.join(", ", Collections.nCopies(count, fragment("stage-row"))));
  }

  private List<Request> compile(String name) {
    List<String> parts = SqlFiles.split(fragment(name));
    if (dialect.sendsScripts() && parts.size() > 1) {
      parts = List.of(String.join("; ", parts));
    }
    return parts.stream()
        .map(
            part ->
                new Request(
                    names.applyTo(PARAMETER.matcher(part).replaceAll("?")),
                    PARAMETER
                        .matcher(part)
                        .results()
                        .map(parameter -> parameter.group(1))
                        .toList()))
        .toList();
  }
}
