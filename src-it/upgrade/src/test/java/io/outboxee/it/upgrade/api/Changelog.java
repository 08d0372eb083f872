package io.outboxee.it.upgrade.api;

import java.util.List;
import java.util.regex.Pattern;

/** Reads which breaks of the API the coming version admits to. */
final class Changelog {
  static final String HEADING = "### Breaks of the API";

  private static final Pattern ROW_WITH_A_STEP = Pattern.compile("\\|([^|]*)\\|\\s*[^|\\s].*");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  private Changelog() {}

  /**
   * The names in the first column of the table under {@link #HEADING}, in the topmost version. A
   * row counts only if its second column has the upgrade step.
   */
  static List<String> listedBreaks(String changelog) {
    return changelog
        .lines()
        .map(String::strip)
        .dropWhile(line -> !line.startsWith("## "))
        .skip(1)
        .takeWhile(line -> !line.startsWith("## "))
        .dropWhile(line -> !line.equals(HEADING))
        .skip(1)
        .takeWhile(line -> !line.startsWith("#"))
        .flatMap(line -> ROW_WITH_A_STEP.matcher(line).results().filter(row -> row.start() == 0))
        .flatMap(row -> CODE.matcher(row.group(1)).results())
        .map(name -> name.group(1))
        .toList();
  }
}
