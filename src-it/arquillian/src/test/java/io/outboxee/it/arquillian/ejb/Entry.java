package io.outboxee.it.arquillian.ejb;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

/** A row of business data. */
@Entity
@Table(name = "entry")
public class Entry {

  @Id private String id;
  private String note;

  protected Entry() {}

  public Entry(String note) {
    this.id = UUID.randomUUID().toString();
    this.note = note;
  }
}
