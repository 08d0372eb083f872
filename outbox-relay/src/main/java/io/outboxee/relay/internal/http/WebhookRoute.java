package io.outboxee.relay.internal.http;

import io.outboxee.relay.Options;
import io.outboxee.relay.internal.inbound.Inbound;
import io.outboxee.relay.internal.inbound.Incoming;
import io.outboxee.relay.internal.inbound.Refusal;
import io.outboxee.relay.internal.inbound.Warnings;
import java.util.Map;

/** Receives signed webhooks. What it refuses stays with the sender. */
final class WebhookRoute implements Route {

  private final Inbound inbound;
  private final Signatures signatures;
  private final Warnings warnings = new Warnings();

  WebhookRoute(Inbound inbound, Options options) {
    this.inbound = inbound;
    this.signatures = new Signatures(options);
    if (options.settings().list(options.prefix() + "types").isEmpty()) {
      options.refuse(
          "types",
          "is not set. List the stored names of the event types that this sender may send.");
    }
  }

  @Override
  public Reply receive(Request request) throws Exception {
    if (!Signatures.isRecent(request)) {
      return Reply.DENIED;
    }
    Incoming message = request.read(inbound.limit());
    if (message.body().length > inbound.limit()) {
      return refuse(413, "The request is over the limit of " + inbound.limit() + " bytes.");
    }
    if (!signatures.isSigned(request, message.body())) {
      return Reply.DENIED;
    }
    try {
      // The path is not signed, so it has no say in the topic.
      inbound.storeOrRefuse(new Incoming(message.origin(), "", Map.of(), message.body()));
      return new Reply(204, "");
    } catch (Refusal refusal) {
      return refuse(422, String.valueOf(refusal.getMessage()));
    }
  }

  private Reply refuse(int status, String reason) {
    warnings.warn(inbound + " has refused a webhook. " + reason, null);
    return Reply.error(status, reason);
  }
}
