package io.outboxee.it.bench;

/**
 * The result of one turn.
 *
 * @param events how many it carried, each checked to have arrived; 0 if it carried none
 * @param cost what the database did meanwhile, business rows included
 */
record Sample(double value, long events, Database.Cost cost) {

  static Sample of(double value) {
    return new Sample(value, 0, new Database.Cost(0, 0, 0));
  }
}
