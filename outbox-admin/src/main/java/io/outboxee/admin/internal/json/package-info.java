/**
 * The JSON that the REST API sends. Each record is the schema of {@code openapi.json} that its name
 * begins with, and a null component is left out. None holds a type of the Java API, so the JSON
 * changes only when one of these does. They are public for JSON-B.
 */
@NullMarked
package io.outboxee.admin.internal.json;

import org.jspecify.annotations.NullMarked;
