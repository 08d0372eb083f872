package io.outboxee.spi.runtime;

import java.util.Collection;
import java.util.List;

/**
 * What a runtime has found in the application's code.
 *
 * @param methods the methods of consumers
 * @param eventClasses the classes that have {@code @EventType}
 * @param loaders where to look for a class that only a stored event names
 */
public record Discovery(
    List<DurableMethod> methods, Collection<Class<?>> eventClasses, List<ClassLoader> loaders) {}
