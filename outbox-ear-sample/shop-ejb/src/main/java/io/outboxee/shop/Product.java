package io.outboxee.shop;

import java.math.BigDecimal;

/** The coffee for sale. */
public enum Product {
  SUNRISE("Sunrise", "Peach, jasmine", 1450),
  HIGHLAND("Highland", "Plum, cane sugar", 1600),
  HARBOUR("Harbour", "Toffee, hazelnut", 1250),
  MIDNIGHT("Midnight", "Cocoa, cedar", 1375);

  private final String title;
  private final String taste;
  private final int cents;

  Product(String title, String taste, int cents) {
    this.title = title;
    this.taste = taste;
    this.cents = cents;
  }

  public String title() {
    return title;
  }

  public String taste() {
    return taste;
  }

  public BigDecimal price() {
    return BigDecimal.valueOf(cents, 2);
  }
}
