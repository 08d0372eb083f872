package io.outboxee.spi;

import io.outboxee.support.text.Spelling;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Reads settings as people type them, and collects what is wrong so that all of it is reported at
 * once. A wrong value reads as the default until {@link #check} throws. A bean; safe on any thread.
 */
public final class Settings {

  private static final Logger LOG = System.getLogger(Settings.class.getName());
  private static final Pattern BEFORE_KEY = Pattern.compile("^\\P{Graph}+");
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");

  private final Function<String, Optional<String>> lookup;
  private final Map<String, String> typedKeys = new TreeMap<>();
  private final Map<String, List<String>> spellings = new TreeMap<>();
  private final Map<String, String> readKeys = new ConcurrentHashMap<>();
  private final Set<String> problems = new LinkedHashSet<>();

  /** Settings from a source that has these keys and finds their values. */
  public Settings(Iterable<String> keys, Function<String, Optional<String>> lookup) {
    this.lookup = lookup;
    for (String key : keys) {
      if (isOurs(key)) {
        typedKeys.put(canonical(key), key);
        spellings.computeIfAbsent(canonical(key), same -> new ArrayList<>()).add(key);
      } else if (isOurs(key.replace("\0", ""))) {
        problems.add("A file with outbox settings is saved as UTF-16. Save it as UTF-8.");
      } else if (canonical(key).isEmpty()
          && lookup.apply(key).filter(Settings::isOurs).isPresent()) {
        problems.add("A file has a space between its byte order mark and a key. Remove the space.");
      }
    }
    for (List<String> same : spellings.values()) {
      if (disagree(same)) {
        problems.add(same + " spell the same key, with different values. Use one spelling.");
      }
    }
  }

  /** Settings from a map. */
  public static Settings of(Map<String, String> values) {
    return new Settings(values.keySet(), key -> Optional.ofNullable(values.get(key)));
  }

  /** A text, without the spaces around it. */
  public Optional<String> text(String key) {
    readKeys.put(canonical(key), key);
    return lookup
        .apply(key)
        .or(() -> Optional.ofNullable(typedKeys.get(canonical(key))).flatMap(lookup))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  /** A list with commas between its items. */
  public List<String> list(String key) {
    return value(key, List.of(), "a list, and put a comment on a line of its own", Values::list);
  }

  /** A list of topics or of event types. */
  public List<String> names(String key) {
    return value(
        key,
        List.of(),
        "whole names with commas between them, each of letters, digits and . _ - : $ only",
        Values::names);
  }

  /** A switch. */
  public boolean flag(String key, boolean fallback) {
    return value(key, fallback, "true or false", Values::flag);
  }

  /** A whole number within bounds. */
  public int integer(String key, int fallback, int min, int max) {
    return value(
        key,
        fallback,
        "a whole number from " + min + " to " + max,
        text -> Values.within(Integer.parseInt(text), min, max));
  }

  /** A number of bytes within bounds. */
  public int size(String key, int fallback, int min, int max) {
    return value(
        key,
        fallback,
        "a size from " + min + " to " + max + " bytes, such as 65536, 64KiB or 4MiB",
        text -> Values.within(Values.size(text), min, max));
  }

  /** A duration within bounds. */
  public Duration duration(String key, Duration fallback, Duration min, Duration max) {
    return value(
        key, fallback, durations(min, max), text -> Values.within(Values.duration(text), min, max));
  }

  /** A duration within bounds, or empty if it is turned off. */
  public Optional<Duration> durationOrOff(
      String key, Duration fallback, Duration min, Duration max) {
    return value(
        key,
        Optional.of(fallback),
        "off, or " + durations(min, max),
        text ->
            Values.isOff(text)
                ? Optional.empty()
                : Optional.of(Values.within(Values.duration(text), min, max)));
  }

  /** Any other value. The parser throws to refuse a text. */
  public <T> T value(String key, T fallback, String allowed, Function<String, T> parser) {
    Optional<String> text = text(key);
    try {
      return text.map(parser).orElse(fallback);
    } catch (IllegalArgumentException | ArithmeticException | java.time.DateTimeException e) {
      refuse(key + " is '" + text.orElse("") + "'. Set it to " + allowed + ".");
      return fallback;
    }
  }

  /** Adds a problem that the caller found. */
  public synchronized void refuse(String problem) {
    problems.add(problem);
  }

  /** Returns the problems found since the last call. */
  public synchronized List<String> takeProblems() {
    List<String> taken = List.copyOf(problems);
    problems.clear();
    return taken;
  }

  /** Throws an {@link IllegalArgumentException} with the problems found since the last call. */
  public void check() {
    List<String> taken = takeProblems();
    if (!taken.isEmpty()) {
      throw new IllegalArgumentException(String.join("\n", taken));
    }
  }

  /** The keys under {@code outbox.} that are set, as they were typed. */
  public Collection<String> keys() {
    return List.copyOf(typedKeys.values());
  }

  /** Every way in which a key was typed. */
  public List<String> spellings(String key) {
    return List.copyOf(spellings.getOrDefault(canonical(key), List.of()));
  }

  /**
   * The rest of each key that is set and starts with a prefix such as {@code outbox.relay.}, in
   * lower case and with a dot for every separator.
   */
  public List<String> under(String prefix) {
    String start = canonical(prefix);
    return typedKeys.keySet().stream()
        .filter(key -> key.startsWith(start))
        .map(key -> key.substring(start.length()))
        .toList();
  }

  /** Each key that is set but that nothing has read, with the nearest one that was read. */
  public Map<String, String> unread() {
    Map<String, String> unread = new TreeMap<>();
    typedKeys.forEach(
        (canonical, typed) -> {
          if (!readKeys.containsKey(canonical)) {
            readKeys.values().stream()
                .min(
                    Comparator.comparingInt(
                            (String key) -> Spelling.distance(canonical, canonical(key)))
                        .thenComparing(Comparator.naturalOrder()))
                .ifPresent(nearest -> unread.put(typed, nearest));
          }
        });
    return unread;
  }

  /** Logs each key that is {@link #unread}. */
  public void warnOfUnread() {
    unread()
        .forEach(
            (key, nearest) ->
                LOG.log(Level.WARNING, "Nothing has read " + key + ". Is it " + nearest + "?"));
  }

  /** An environment variable is there to override, and the source ranks it. */
  private boolean disagree(List<String> spellings) {
    return spellings.stream().allMatch(key -> key.contains("."))
        && spellings.stream()
                .map(lookup)
                .flatMap(Optional::stream)
                .map(String::strip)
                .distinct()
                .count()
            > 1;
  }

  private static boolean isOurs(String key) {
    return canonical(key).startsWith("outbox.");
  }

  private static String durations(Duration min, Duration max) {
    return "a duration from " + min + " to " + max + ", with its unit, such as PT10S or 10s";
  }

  /** The same for a key in any letter case, as a variable's name, or behind a byte order mark. */
  public static String canonical(String key) {
    String lower = BEFORE_KEY.matcher(key.toLowerCase(Locale.ROOT)).replaceFirst("");
    return PUNCTUATION.matcher(lower).replaceAll(".");
  }
}
