package io.outboxee.it.faults.app.parts;

/** Names that the versions of one application share. Each deploys only its own classes. */
public final class Versions {
  public static final String SHIP = "ship";
  public static final String INVOICE = "invoice";
  public static final String CUSTOMS = "customs";

  /** What events of the first version are stored as. */
  public static final String SHIPPED = "io.outboxee.it.faults.app.parts.First$Shipped";

  private Versions() {}
}
