/** Questions about classes, fields and annotations, for all modules. It is no API. */
@NullMarked
package io.outboxee.support.reflect;

import org.jspecify.annotations.NullMarked;
