package io.outboxee.it.bench;

import io.outboxee.it.bench.app.PeerSettings;
import io.outboxee.it.harness.ServerKind;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What to run, from the system properties {@code bench.<name>}, as in {@code mvn -Pbench
 * -Dbench.servers=liberty -Dbench.rows=one-consumer -Dbench.jfr}.
 *
 * @param servers {@code liberty}, {@code wildfly} or, by default, both
 * @param rows names of rows or of their groups; by default {@code targets,wide}
 * @param rounds how many turns each contestant gets; by default 5, and fewer in long rows
 * @param scale multiplies every count and duration; 1 by default
 * @param warmup the most seconds of load after a server starts; 120 times the scale by default
 * @param seed chooses sizes and keys; random by default
 * @param peer db-scheduler's threads, lower and upper limit, polling interval and serializer, as in
 *     {@code 20,4,20,100,json}; by default the best known
 * @param jfr whether to record each turn, in {@code target/bench}
 * @param statements whether to list the costliest statements of each turn
 */
record Options(
    List<ServerKind> servers,
    List<Row> rows,
    OptionalInt rounds,
    double scale,
    double warmup,
    long seed,
    PeerSettings peer,
    boolean jfr,
    boolean statements) {

  static Options read(Map<?, ?> properties, List<Row> allRows) {
    var reader = new Reader(properties);
    double scale = reader.number("scale", 0.001, 100).orElse(1.0);
    return new Options(
        reader.choice("servers", "liberty,wildfly", List.of(ServerKind.values()), Options::names),
        reader.choice("rows", "targets,wide", allRows, row -> List.of(row.group(), row.name())),
        reader.number("rounds", 1, 100).stream().mapToInt(Double::intValue).findAny(),
        scale,
        reader.number("warmup", 0, 600).orElse(120 * scale),
        reader
            .number("seed", 0, Integer.MAX_VALUE)
            .map(Double::longValue)
            .orElseGet(() -> new Random().nextLong(1_000_000)),
        reader.peer("peer").orElse(PeerSettings.BEST),
        reader.flag("jfr"),
        reader.flag("statements"));
  }

  /** A count or a duration at this scale. */
  int scaled(int usual) {
    return (int) Math.max(1, Math.round(usual * scale));
  }

  private static List<String> names(ServerKind kind) {
    return List.of(kind.name().toLowerCase(Locale.ROOT));
  }

  private record Reader(Map<?, ?> properties) {

    <T> List<T> choice(String key, String usual, List<T> all, Function<T, List<String>> names) {
      List<String> chosen = List.of(text(key).orElse(usual).split("[,\\s]+", -1));
      List<String> known = all.stream().map(names).flatMap(List::stream).distinct().toList();
      if (!known.containsAll(chosen)) {
        throw refusal(key, "some of " + String.join(",", known));
      }
      return all.stream().filter(each -> !Collections.disjoint(names.apply(each), chosen)).toList();
    }

    Optional<Double> number(String key, double least, int most) {
      return text(key)
          .map(
              text -> {
                double value = text.matches("\\d*\\.?\\d+") ? Double.parseDouble(text) : -1;
                if (value < least || value > most) {
                  throw refusal(key, "a number from " + least + " to " + most);
                }
                return value;
              });
    }

    Optional<PeerSettings> peer(String key) {
      return text(key)
          .map(
              text -> {
                if (!text.matches("([1-9]\\d{0,4},){4}(json|java)")) {
                  throw refusal(key, "four numbers and json or java, as in " + PeerSettings.BEST);
                }
                int[] numbers =
                    Stream.of(text.split(",", -1)).limit(4).mapToInt(Integer::parseInt).toArray();
                return new PeerSettings(
                    numbers[0], numbers[1], numbers[2], numbers[3], text.endsWith("json"));
              });
    }

    boolean flag(String key) {
      String text = text(key).orElse("false");
      if (!text.matches("true|false")) {
        throw refusal(key, "true or false");
      }
      return text.equals("true");
    }

    private Optional<String> text(String key) {
      return Optional.ofNullable(properties.get("bench." + key))
          .map(value -> value.toString().strip().toLowerCase(Locale.ROOT));
    }

    private IllegalArgumentException refusal(String key, String allowed) {
      return new IllegalArgumentException(
          "bench.%s is '%s'. Give %s.".formatted(key, properties.get("bench." + key), allowed));
    }
  }
}
