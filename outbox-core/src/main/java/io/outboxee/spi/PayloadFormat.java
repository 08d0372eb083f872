package io.outboxee.spi;

import io.outboxee.PayloadCodec;

/**
 * Writes and reads JSON as payloads are: with the application's codec, or with JSON-B. A bean. Each
 * method throws {@link IllegalArgumentException} with the field, and never with its value.
 */
public interface PayloadFormat {

  /** A value that is not stored, such as the data of a notice. */
  String write(Object value);

  /** Reads what {@link #write} wrote. */
  <T> T read(String json, Class<T> type);

  /** Reads the payload of an event with the codec that wrote it. */
  <T> T read(StoredEvent event, Class<T> type);

  /** The codec that writes new events of this class. */
  PayloadCodec codecOf(Class<?> type);
}
