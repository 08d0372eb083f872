package io.outboxee.it.bench.app;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The business row. */
@Entity
public class Purchase {

  @Id long id;
  String customer = "";
}
