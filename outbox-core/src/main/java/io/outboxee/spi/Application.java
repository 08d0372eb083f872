package io.outboxee.spi;

import java.util.List;

/**
 * The deployed application, whose modules do not all see each other in an EAR. A bean.
 *
 * @param loaders the class loaders of the modules that can use the library
 */
public record Application(List<ClassLoader> loaders) {}
