package io.outboxee.spi.runtime;

import io.outboxee.ContextPropagator;
import io.outboxee.PayloadCodec;
import io.outboxee.PublishValidator;
import io.outboxee.spi.Plugin;
import jakarta.json.bind.Jsonb;
import java.util.List;
import java.util.Optional;

/** The objects with which an application adapts the library. A node asks for each once. */
public interface Beans {

  /** The application's own JSON-B. */
  Optional<Jsonb> jsonb();

  /** The codec that writes new events in place of JSON-B. */
  Optional<PayloadCodec> codec();

  /** The propagators, in the order in which they are restored around a call. */
  List<ContextPropagator> propagators();

  /** The validators, in the order in which they see an event. */
  List<PublishValidator> validators();

  /** The other modules of the library that start and stop with the node. */
  List<Plugin> plugins();
}
