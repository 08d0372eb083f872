package io.outboxee.it.relay;

import kafka.tools.StorageTool;

/** The broker's process. It formats its storage, if that is new, and runs. */
public final class KafkaMain {

  private KafkaMain() {}

  /** Takes the path of the broker's properties. */
  public static void main(String[] args) {
    StorageTool.execute(
        new String[] {
          "format", "--ignore-formatted", "-t", "b3V0Ym94LWVlLXRlc3RzIQ", "-c", args[0]
        },
        System.out);
    kafka.Kafka.main(args);
  }
}
