package io.outboxee.it.arquillian.unreadable;

import io.outboxee.EventType;
import java.io.InputStream;

@EventType(name = "uploaded")
public record Uploaded(String name, InputStream content) {}
