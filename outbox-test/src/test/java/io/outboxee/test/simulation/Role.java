package io.outboxee.test.simulation;

import io.outboxee.Durable;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Registration;
import java.util.Arrays;
import java.util.List;

/** The consumers of the simulated application. */
enum Role {
  /** Never fails, so nothing that befalls the others may show here. */
  AUDIT(false, false),
  /** Renamed in the new version. */
  MAIL(false, false),
  BOOKS(true, false),
  BATCHED_BOOKS(true, true),
  /** Only in the new version. */
  INDEX(false, true);

  final boolean transactional;
  final boolean batched;

  Role(boolean transactional, boolean batched) {
    this.transactional = transactional;
    this.batched = batched;
  }

  static List<Role> inVersion(boolean isNew) {
    return Arrays.stream(values()).filter(role -> isNew || role != INDEX).toList();
  }

  Registration registration(boolean isNew) {
    boolean renamed = isNew && this == MAIL;
    List<String> types =
        isNew ? List.of(Published.OLD.name(), Published.NEW.name()) : List.of(Published.OLD.name());
    return new Registration(
        renamed ? "POST" : name(),
        renamed ? List.of(name()) : List.of(),
        Interest.of(types, List.of()),
        Durable.From.NOW,
        false);
  }
}
