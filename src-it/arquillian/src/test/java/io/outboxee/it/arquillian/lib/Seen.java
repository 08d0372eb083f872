package io.outboxee.it.arquillian.lib;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** What consumers saw. Each test has references of its own. */
@ApplicationScoped
public class Seen {

  private final Map<List<String>, List<Object>> notes = new ConcurrentHashMap<>();

  /** Returns how many notes there are now. */
  public int add(String consumer, String ref, Object note) {
    List<Object> list = by(consumer, ref);
    list.add(note);
    return list.size();
  }

  public List<Object> by(String consumer, String ref) {
    return notes.computeIfAbsent(List.of(consumer, ref), key -> new CopyOnWriteArrayList<>());
  }
}
