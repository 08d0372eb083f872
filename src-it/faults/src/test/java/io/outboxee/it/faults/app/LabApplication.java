package io.outboxee.it.faults.app;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** The application that every row deploys, with the consumers and settings that the row picks. */
@ApplicationPath("api")
public class LabApplication extends Application {}
