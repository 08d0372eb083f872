/**
 * Metrics, traces and health. A class that names an optional API is loaded only once {@link
 * io.outboxee.cdi.internal.telemetry.Telemetry} has found that API.
 */
@NullMarked
package io.outboxee.cdi.internal.telemetry;

import org.jspecify.annotations.NullMarked;
