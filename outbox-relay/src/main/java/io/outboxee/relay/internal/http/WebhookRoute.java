package io.outboxee.relay.internal.http;

import io.outboxee.relay.Options;
import io.outboxee.relay.internal.inbound.Inbound;
import io.outboxee.relay.internal.inbound.Refusal;
import io.outboxee.relay.internal.inbound.Warnings;

/** Receives signed webhooks. What it refuses stays with the sender. */
final class WebhookRoute implements Route {

  private final Inbound inbound;
  private final Signatures signatures;
  private final WebhookForms forms;
  private final Warnings warnings = new Warnings();

  WebhookRoute(Inbound inbound, Options options) {
    this.inbound = inbound;
    this.signatures = new Signatures(options);
    this.forms = new WebhookForms(inbound.toString(), options);
  }

  @Override
  public Reply receive(Request request) throws Exception {
    Signatures.Headers headers = Signatures.Headers.of(request);
    if (!headers.areRecent()) {
      return Reply.DENIED;
    }
    byte[] body = request.read(inbound.limit()).body();
    if (body.length > inbound.limit()) {
      return refuse(413, "The request is over the limit of " + inbound.limit() + " bytes.");
    }
    if (!signatures.isSigned(headers, body)) {
      return Reply.DENIED;
    }
    try {
      inbound.storeOrRefuse(forms.message(request, headers.id(), body));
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
