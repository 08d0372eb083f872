package io.outboxee.it.faults.lab;

import io.outboxee.it.harness.Io;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The verdicts, printed and written to {@code target/fault-lab.txt} when the run ends. */
final class Table implements AutoCloseable {
  private static final Comparator<Line> ORDER =
      Comparator.comparingInt((Line line) -> "PWDCFS".indexOf(line.row().charAt(0)))
          .thenComparingInt(line -> line.row().length())
          .thenComparing(Line::row);

  private final List<Line> lines = new ArrayList<>();

  record Line(
      String row,
      String test,
      String servers,
      boolean passed,
      Duration time,
      List<String> figures) {
    @Override
    public String toString() {
      String words = test.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
      return "%-5s %-7s %-8s %4d s  %s%n"
              .formatted(row, passed ? "passed" : "FAILED", servers, time.toSeconds(), words)
          + figures.stream().map(figure -> figure.indent(33)).collect(Collectors.joining());
    }
  }

  void add(Line line) {
    lines.add(line);
    System.out.print(line);
  }

  @Override
  public void close() {
    long passed = lines.stream().filter(Line::passed).count();
    String text =
        lines.stream().sorted(ORDER).map(Line::toString).collect(Collectors.joining())
            + "%d of %d passed%n".formatted(passed, lines.size());
    Io.write(Path.of("target", "fault-lab.txt"), text);
    System.out.printf("%nFault lab%n%s", text);
  }
}
