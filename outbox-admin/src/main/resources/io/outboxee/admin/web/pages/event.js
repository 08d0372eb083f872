// One event, and what each consumer did with it.
import { discard, retry } from "../actions.js";
import { get, path } from "../api.js";
import { h } from "../dom.js";
import { count, number, time } from "../format.js";
import * as parts from "../parts.js";
import { STATES } from "../states.js";

/** A payload may be large, so it is fetched less often than the overview. */
const FRESH_MILLIS = 3000;

export default ({ subject: position }) => {
  let report;
  let payload;
  let staleAt = 0;

  async function load(overview, changed) {
    if (changed || performance.now() >= staleAt) {
      report = await get(path`events/${position}`);
      payload = report.json && parts.jsonCode("Payload", report.json);
      staleAt = performance.now() + FRESH_MILLIS;
    }
  }

  function view({ user }) {
    const { event, headers = {}, consumers } = report;
    const hidden = event.erased ? "It has been erased." : "Only operators see payloads and headers.";
    return [
      parts.heading([event.type, event.erased && parts.badge("Erased", "neutral")], `Position ${number(event.position)}`),
      h("section.card", parts.facts({
        Id: parts.searchLink("id", event.id),
        Key: event.key === undefined ? "–" : parts.searchLink("key", event.key),
        Topic: event.erased ? "–" : parts.searchLink("topic", event.topic),
        Published: time(event.publishedAt),
      })),
      h("section.card", h("h2", "Payload"), payload ? payload.cloneNode(true) : h("p.note", hidden)),
      Object.keys(headers).length > 0 && h("section.card", h("h2", "Headers"), parts.facts(headers)),
      consumers.map((each) => handling(each, event.position, user.operator)),
    ];
  }

  return { title: `Event ${position}`, load, view };
};

function handling({ consumer, state, attempts, error, dueAt, heldBy, waiting, behind }, position, operator) {
  const { label, tone, meaning } = STATES[state];
  return h(
    `article.card.cause.${tone}`,
    { "data-key": consumer },
    h(
      "header",
      h(
        "div",
        h("h3", parts.consumerLink(consumer), parts.badge(label, tone)),
        h("p", meaning, attempts > 0 && ` It has used ${count(attempts, "attempt")}.`,
          dueAt && [" It is due at ", time(dueAt), "."],
          heldBy && [" The event at ", parts.eventLink(heldBy), " holds it back."]),
      ),
      operator && error !== "" && h(
        "div.actions",
        parts.button("Retry", () => retry(consumer, { position }), "primary"),
        parts.button("Discard…", () => discard(consumer, { position }, 1), "danger"),
      ),
    ),
    error !== "" && h("details", { "data-key": "error", open: true }, h("summary", "Last error"), parts.trace("Last error", error)),
    waiting > 0 && h(
      "details",
      { "data-key": "behind", open: !heldBy },
      h("summary", `${count(waiting, "event")} held behind it`),
      parts.eventTable("Held events", behind),
    ),
  );
}
