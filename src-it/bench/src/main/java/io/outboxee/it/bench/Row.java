package io.outboxee.it.bench;

/** One question that the benchmark answers. */
record Row(String group, String name, String title, Run run) {

  /** Measures and reports. */
  interface Run {
    void on(Rig rig);
  }
}
