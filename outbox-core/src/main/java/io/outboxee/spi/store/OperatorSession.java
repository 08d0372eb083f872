package io.outboxee.spi.store;

/**
 * A session for the work of operators, which may read many rows. The delivery loop has a plain
 * {@link Session}, and so cannot start any of that work.
 */
public interface OperatorSession extends Session {

  /** What an operator looks for. */
  SearchStore search();

  /** What an operator changes. */
  RepairStore repairs();
}
