package io.outboxee.jpa.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The named statements for one database and one set of tables. Safe on any thread. */
final class Statements {

  /** The files that all databases share. */
  private static final List<String> SHARED =
      Stream.of("fragments", "log", "consumers", "cursors", "parked", "admin", "schemas", "tables")
          .map(name -> "shared/" + name + ".sql")
          .toList();

  private static final Pattern ENTRY =
      Pattern.compile("(?ms)^-- name: (\\S+)$(.*?)(?=^-- name: |\\z)");
  private static final Pattern FRAGMENT = Pattern.compile("\\{([a-z-]+)(?:\\(([^()]*)\\))?}");
  private static final Pattern ARGUMENT = Pattern.compile("\\$(\\d)");
  private static final Pattern PARAMETER = Pattern.compile("(?<![:\\w]):([a-zA-Z]+)");

  private final Dialect dialect;
  private final TableNames names;
  private final Map<String, String> values;
  private final Map<String, String> entries = new HashMap<>();
  private final Map<String, List<Request>> requests = new ConcurrentHashMap<>();
  private final Map<String, Request> batches = new ConcurrentHashMap<>();
  private final Map<String, String> fragments = new ConcurrentHashMap<>();
  private final Map<Integer, String> stageInserts = new ConcurrentHashMap<>();

  /** SQL for the driver, with the name of each of its parameters. */
  record Request(String text, List<String> parameters) {}

  Statements(TableNames names, Map<String, String> values) {
    this.dialect = names.dialect();
    this.names = names;
    this.values = values;
    filesOf(dialect).stream()
        .flatMap(file -> ENTRY.matcher(SqlFiles.read(file)).results())
        .forEach(
            entry ->
                entries.put(entry.group(1), String.join("; ", SqlFiles.split(entry.group(2)))));
  }

  /** The files of a database's entries. An entry in a later file overrides an earlier one. */
  static List<String> filesOf(Dialect dialect) {
    Stream<String> own =
        Stream.of(dialect.family(), dialect.folder())
            .distinct()
            .map(folder -> folder + "/statements.sql");
    return Stream.concat(SHARED.stream(), own).toList();
  }

  Dialect dialect() {
    return dialect;
  }

  TableNames names() {
    return names;
  }

  /** A value, or the text of an entry that has no parameters. */
  String fragment(String name) {
    return values.containsKey(name)
        ? values.get(name)
        : fragments.computeIfAbsent(name, key -> request(expand(key)).text());
  }

  /** An entry with the entries that it refers to, but with its values still to be put in. */
  private String expand(String name, String... arguments) {
    String text =
        ARGUMENT
            .matcher(requireNonNull(entries.get(name), name))
            .replaceAll(
                place -> Matcher.quoteReplacement(arguments[Integer.parseInt(place.group(1)) - 1]));
    return FRAGMENT.matcher(text).replaceAll(inner -> Matcher.quoteReplacement(expand(inner)));
  }

  private String expand(MatchResult reference) {
    if (values.containsKey(reference.group(1))) {
      return reference.group();
    }
    return reference.group(2) == null
        ? expand(reference.group(1))
        : expand(reference.group(1), reference.group(2).split(", *", -1));
  }

  List<Request> requests(String name) {
    return requests.computeIfAbsent(name, this::compile);
  }

  /** An entry of one statement, to be run as a batch. */
  Request batch(String name) {
    return batches.computeIfAbsent(name, key -> request(expand("counted", expand(key))));
  }

  /** The statement that stages this many events. */
  String stageInsert(int rows) {
    return stageInserts.computeIfAbsent(
        rows,
        count -> {
          String tuples =
              IntStream.range(0, count)
                  .mapToObj(row -> expand("stage-row", String.valueOf(row)))
                  .collect(Collectors.joining(", "));
          return request(expand("stage", tuples)).text();
        });
  }

  private List<Request> compile(String name) {
    List<String> parts = SqlFiles.split(expand(name));
    return parts.isEmpty()
        ? List.of()
        : dialect.requests(parts).stream().map(this::request).toList();
  }

  /** The values come last, so that a schema's name is never taken for a table's. */
  private Request request(String text) {
    return new Request(
        FRAGMENT
            .matcher(names.applyTo(PARAMETER.matcher(text).replaceAll("?")))
            .replaceAll(
                value ->
                    Matcher.quoteReplacement(values.getOrDefault(value.group(1), value.group()))),
        PARAMETER.matcher(text).results().map(parameter -> parameter.group(1)).toList());
  }
}
