package io.outboxee.spi;

import io.outboxee.PayloadCodec;

/**
 * The codec that writes with JSON-B. The annotations of JSON-B describe the JSON that it writes.
 */
public interface JsonbFormat extends PayloadCodec {

  /** What the naming strategy makes of a name, if that strategy is a standard one. */
  String spell(String name);
}
