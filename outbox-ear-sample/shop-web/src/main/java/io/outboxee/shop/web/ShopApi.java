package io.outboxee.shop.web;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Serves the resources under {@code api}. */
@ApplicationPath("api")
public class ShopApi extends Application {}
