package io.outboxee.it.upgrade.app;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** The root of the resources through which the tests drive a node. */
@ApplicationPath("api")
public class ShopApplication extends Application {}
