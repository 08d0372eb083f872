package io.outboxee.it.bench;

import io.outboxee.it.harness.ServerKind;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs the chosen rows on each chosen server. It fails for a lost event, not for a missed target.
 */
public final class Bench {

  /** In this order a server is restarted, and so has to be warmed up, as seldom as possible. */
  static final List<Row> ROWS =
      Stream.of(
              Targets.ROWS,
              WideCases.ROWS,
              Restarts.ROWS,
              RelayRows.ROWS,
              AgainstRelease.ROWS,
              PeerTuning.ROWS)
          .flatMap(List::stream)
          .toList();

  private Bench() {}

  public static void main(String[] args) {
    Options options = Options.read(System.getProperties(), ROWS);
    var report = new Report(System.out);
    try {
      for (ServerKind kind : options.servers()) {
        try (var rig = new Rig(kind, options, report)) {
          for (Row row : options.rows()) {
            report.row(row);
            row.run().on(rig);
          }
        }
      }
    } finally {
      report.summary();
    }
  }
}
