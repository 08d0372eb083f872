package io.outboxee.it.faults.app;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** What a transactional consumer writes. The table has no constraint that would hide a repeat. */
@Entity
@Table(name = "effect")
public class Effect {
  @Id private long id;
  private String consumer;

  protected Effect() {}

  /** The effect of an order in a consumer. */
  public Effect(String consumer, long id) {
    this.id = id;
    this.consumer = consumer;
  }
}
