package io.outboxee.it.bench.app;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The business row. */
@Entity
@Table(name = "purchase")
public class Purchase {

  @Id long id;
  String customer = "";
}
