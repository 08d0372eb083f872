package io.outboxee.it.arquillian.lib;

import static java.lang.annotation.RetentionPolicy.RUNTIME;

import jakarta.enterprise.context.NormalScope;
import java.lang.annotation.Retention;

/** A scope with no context. In an EAR, WildFly discovers its beans only if it is in lib. */
@NormalScope
@Retention(RUNTIME)
public @interface NeverActive {}
