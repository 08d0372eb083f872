/**
 * An application that follows the released manual. The tests compile it against the release, and
 * deploy those same classes with the release's jars and with today's.
 */
package io.outboxee.it.upgrade.app;
