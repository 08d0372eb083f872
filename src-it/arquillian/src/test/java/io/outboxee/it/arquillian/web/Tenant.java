package io.outboxee.it.arquillian.web;

import jakarta.enterprise.context.RequestScoped;

@RequestScoped
public class Tenant {

  private String name = "nobody";

  public String name() {
    return name;
  }

  public void become(String name) {
    this.name = name;
  }
}
