package io.outboxee.it.faults.lab;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Decides a row. It compares the business rows that the database kept with what each consumer did.
 *
 * @param keys the key of each committed order, by id; ids ascend within a key
 * @param acknowledged the orders whose publisher was told that they had committed
 * @param unsure the orders whose publisher got no answer, so that later ones did not wait for them
 */
record Ledger(Map<Long, String> keys, Set<Long> acknowledged, Set<Long> unsure) {
  enum Kind {
    LOST,
    INVENTED,
    OUT_OF_ORDER,
    REPEATED
  }

  record Violation(Kind kind, String account, long id) {}

  /** A consumer began an order, or finished it. */
  record Entry(long id, boolean finished) {}

  /**
   * What one consumer did, in order.
   *
   * @param once whether it may finish an order only once
   * @param excused the orders that it need not finish
   */
  record Account(String name, List<Entry> entries, boolean once, Set<Long> excused) {}

  List<Violation> check(List<Account> accounts) {
    List<Violation> violations = new ArrayList<>();
    acknowledged.stream()
        .filter(id -> !keys.containsKey(id))
        .forEach(id -> violations.add(new Violation(Kind.LOST, "sales", id)));
    accounts.forEach(account -> violations.addAll(check(account)));
    return violations;
  }

  private Set<Violation> check(Account account) {
    Set<Long> owed = new TreeSet<>(keys.keySet());
    owed.removeAll(account.excused());
    Map<String, TreeSet<Long>> waiting =
        owed.stream()
            .filter(id -> !unsure.contains(id))
            .collect(Collectors.groupingBy(keys::get, Collectors.toCollection(TreeSet::new)));
    Set<Long> finished = new HashSet<>();
    Set<Violation> violations = new LinkedHashSet<>();
    for (Entry entry : account.entries()) {
      long id = entry.id();
      TreeSet<Long> ofKey = waiting.getOrDefault(keys.get(id), new TreeSet<>());
      if (!keys.containsKey(id)) {
        violations.add(new Violation(Kind.INVENTED, account.name(), id));
      } else if (ofKey.lower(id) != null) {
        violations.add(new Violation(Kind.OUT_OF_ORDER, account.name(), id));
      }
      if (entry.finished()) {
        ofKey.remove(id);
        owed.remove(id);
        if (!finished.add(id) && account.once()) {
          violations.add(new Violation(Kind.REPEATED, account.name(), id));
        }
      }
    }
    owed.forEach(id -> violations.add(new Violation(Kind.LOST, account.name(), id)));
    return violations;
  }
}
