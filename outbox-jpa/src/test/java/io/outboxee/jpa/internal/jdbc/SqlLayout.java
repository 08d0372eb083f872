package io.outboxee.jpa.internal.jdbc;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Breaks a statement into indented lines. It changes nothing but spaces. */
final class SqlLayout {

  private static final int WIDTH = 110;
  private static final int SHORT_PARENTHESIS = 80;
  private static final Set<String> CLAUSES =
      Set.of(
          "select", "(select", "from", "where", "group", "order", "union", "values", "returning");

  private SqlLayout() {}

  static String of(String statement) {
    if (statement.length() < WIDTH) {
      return statement;
    }
    List<String> lines = new ArrayList<>();
    String line = "";
    long depth = 0;
    for (String word : words(statement)) {
      boolean beginsClause = CLAUSES.contains(word) && !line.endsWith("delete");
      if (line.isEmpty()) {
        line = word;
      } else if (beginsClause || line.length() + word.length() >= WIDTH) {
        lines.add(line);
        line = "  ".repeat((int) depth + (beginsClause ? 0 : 1)) + word;
      } else {
        line += " " + word;
      }
      depth += count(word, '(') - count(word, ')');
    }
    lines.add(line);
    return String.join("\n", lines);
  }

  /** Splits at spaces, except at those in a string or a short parenthesis. */
  private static List<String> words(String statement) {
    List<Integer> spaces = new ArrayList<>();
    Deque<Integer> opened = new ArrayDeque<>();
    boolean inString = false;
    for (int at = 0; at < statement.length(); at++) {
      char next = statement.charAt(at);
      inString ^= next == '\'';
      if (!inString && next == ' ') {
        spaces.add(at);
      } else if (!inString && next == '(') {
        opened.push(at);
      } else if (!inString && next == ')') {
        int start = opened.pop();
        if (at - start <= SHORT_PARENTHESIS) {
          spaces.removeIf(space -> space > start);
        }
      }
    }
    spaces.add(statement.length());
    List<String> words = new ArrayList<>();
    int from = 0;
    for (int space : spaces) {
      words.add(statement.substring(from, space));
      from = space + 1;
    }
    return words;
  }

  private static long count(String word, char parenthesis) {
    return word.replaceAll("'[^']*'", "").chars().filter(next -> next == parenthesis).count();
  }
}
