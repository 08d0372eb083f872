package io.outboxee.it.harness;

/** The application servers that the library runs on. */
public enum ServerKind {
  LIBERTY,
  WILDFLY;

  /** Begins to describe a server of this kind. */
  public ServerBuilder server() {
    return new ServerBuilder(this);
  }
}
