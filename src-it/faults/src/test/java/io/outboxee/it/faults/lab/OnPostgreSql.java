package io.outboxee.it.faults.lab;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** A row that needs PostgreSQL's tools, or tests a way of its own. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@DisabledIfSystemProperty(named = "database", matches = "(?i)\\s*(mariadb|mysql)\\s*")
public @interface OnPostgreSql {}
