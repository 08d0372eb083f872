package io.outboxee.it.bench;

import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Prints figures as they come, and every target again at the end. */
final class Report {

  private static final String COLUMNS = "  %-42s %10s %-12s %21s %10s %10s %8s %9s";

  private final PrintStream out;
  private final List<String> verdicts = new ArrayList<>();
  private final long begunAt = System.nanoTime();
  private String row = "";

  Report(PrintStream out) {
    this.out = out;
  }

  void server(String title) {
    print("%n== %s", title);
    print("%nStatements (without BEGIN and COMMIT), writing commits and WAL are for each event.");
    print(
        COLUMNS,
        "",
        "median",
        "",
        "least to most",
        "arrived",
        "statements",
        "commits",
        "WAL bytes");
    verdicts.add(title);
  }

  void row(Row next) {
    row = next.name();
    print(
        "%n[%4d s] %s: %s",
        Duration.ofNanos(System.nanoTime() - begunAt).toSeconds(), row, next.title());
  }

  String row() {
    return row;
  }

  void figure(Figure figure) {
    List<Double> values = figure.values();
    boolean carried = figure.events() > 0;
    print(
        COLUMNS,
        figure.label(),
        number(figure.median()),
        figure.unit(),
        values.size() == 1
            ? ""
            : number(Collections.min(values)) + " to " + number(Collections.max(values)),
        carried ? format("%,d", figure.events()) : "",
        carried ? format("%.3f", figure.perEvent(Database.Cost::statements)) : "",
        carried ? format("%.3f", figure.perEvent(Database.Cost::commits)) : "",
        carried ? format("%,.0f", figure.perEvent(Database.Cost::walBytes)) : "");
  }

  void note(String text) {
    print("    %s", text);
  }

  void ratio(String what, double value) {
    print("  %-42s %10.2f", what, value);
  }

  void atLeast(String what, double value, double target) {
    verdict(what, value, format("at least %.2f", target), value >= target);
  }

  void atMost(String what, double value, double target) {
    verdict(what, value, format("at most %.2f", target), value <= target);
  }

  void under(String what, double value, double target) {
    verdict(what, value, format("under %.2f", target), value < target);
  }

  /** For a target whose miss ends the benchmark with an error. */
  void met(String what) {
    verdict(format("%-77s met", what));
  }

  void summary() {
    print("%n== Targets");
    verdicts.forEach(line -> print("%s", line));
  }

  private void verdict(String what, double value, String target, boolean met) {
    verdict(format("%-42s %10.3f  target %-15s %s", what, value, target, met ? "met" : "MISSED"));
  }

  private void verdict(String line) {
    print("  %s", line);
    verdicts.add(format("  %-16s %s", row, line));
  }

  private void print(String format, Object... values) {
    out.println(format(format, values).stripTrailing());
  }

  private static String number(double value) {
    return format(value < 100 ? "%.2f" : "%,.0f", value);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
