package io.outboxee.it.faults.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.outboxee.it.faults.app.Call;
import io.outboxee.it.faults.app.Call.Phase;
import io.outboxee.it.harness.Io;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The calls that the nodes have recorded so far, in order. Safe on any thread. */
public final class Journal {
  private final Path file;
  private final Map<String, List<Call>> calls = new HashMap<>();
  private final Map<String, Set<Long>> done = new HashMap<>();
  private long offset;

  Journal(Path file) {
    this.file = Io.write(file, "");
  }

  /** All lines of a consumer. */
  public synchronized List<Call> of(String consumer) {
    catchUp();
    return List.copyOf(calls.getOrDefault(consumer, List.of()));
  }

  /** The lines of a consumer in one phase. */
  public List<Call> of(String consumer, Phase phase) {
    return of(consumer).stream().filter(call -> call.phase() == phase).toList();
  }

  /** The attempts that a consumer has begun for one order. */
  public List<Call> attempts(String consumer, long id) {
    return of(consumer, Phase.BEGUN).stream().filter(call -> call.id() == id).toList();
  }

  /** For how many orders a consumer's code has returned normally. */
  public synchronized int done(String consumer) {
    catchUp();
    return done.getOrDefault(consumer, Set.of()).size();
  }

  /** Whether a consumer's code has returned normally for all these orders. */
  public synchronized boolean hasDone(String consumer, Collection<Long> ids) {
    catchUp();
    return done.getOrDefault(consumer, Set.of()).containsAll(ids);
  }

  /** Drops what has been recorded until now. */
  public synchronized void forget() {
    catchUp();
    calls.clear();
    done.clear();
  }

  private void catchUp() {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      String text = new String(in.readAllBytes(), UTF_8);
      String whole = text.substring(0, text.lastIndexOf('\n') + 1);
      offset += whole.length();
      whole.lines().map(Call::parse).forEach(this::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(Call call) {
    calls.computeIfAbsent(call.consumer(), name -> new ArrayList<>()).add(call);
    if (call.phase() == Phase.DONE) {
      done.computeIfAbsent(call.consumer(), name -> new HashSet<>()).add(call.id());
    }
  }
}
