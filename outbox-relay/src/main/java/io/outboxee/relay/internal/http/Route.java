package io.outboxee.relay.internal.http;

/** Receives the requests of one inbound route. */
interface Route {

  /** Returns a success only once the event is stored. */
  Reply receive(Request request) throws Exception;
}
