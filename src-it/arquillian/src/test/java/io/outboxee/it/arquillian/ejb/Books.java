package io.outboxee.it.arquillian.ejb;

import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** The business data, through JPA. */
@Stateless
public class Books {

  @PersistenceContext EntityManager entities;

  @TransactionAttribute(TransactionAttributeType.MANDATORY)
  public void write(String note) {
    entities.persist(new Entry(note));
    entities.flush();
  }

  public long count(String note) {
    return entities
        .createQuery("select count(e) from Entry e where e.note = :note", Long.class)
        .setParameter("note", note)
        .getSingleResult();
  }
}
