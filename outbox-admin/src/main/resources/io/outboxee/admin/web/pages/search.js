// Finds events. The address holds the search, so that it can be shared.
import { erase } from "../actions.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { count, number } from "../format.js";
import { button, empty, eventTable, field, heading, timeField } from "../parts.js";

const PAGE = 50;
const TEXTS = ["id", "key", "topic"];
const TIMES = ["from", "until"];

export default ({ query, left, redraw }) => {
  const exact = Object.fromEntries(TEXTS.filter((name) => name in query).map((name) => [name, query[name]]));
  let found;

  function start() {
    found = { events: [], delayed: [] };
    more(found);
  }

  /** The server reads only so much of the log at a time, so a page may take several requests. */
  async function more(results) {
    const wanted = results.events.length + PAGE;
    results.running = true;
    results.problem = null;
    try {
      do {
        const paging = { limit: wanted - results.events.length, ...(results.next && { upTo: results.next }) };
        const { events, delayed, next } = await get("events", { ...query, ...paging });
        results.events.push(...events);
        results.delayed.push(...delayed);
        results.next = next;
        redraw();
      } while (results.next && results.events.length < wanted && !left.aborted);
    } catch (error) {
      results.problem = error.message;
    }
    results.running = false;
    redraw();
  }

  function submit(event) {
    event.preventDefault();
    const filled = [...new FormData(event.target)]
      .filter(([, value]) => value)
      .map(([name, value]) => [name, TIMES.includes(name) ? new Date(value).toISOString() : value]);
    const hash = `#/search?${new URLSearchParams(filled)}`;
    location.hash === hash ? start() : (location.hash = hash);
  }

  const form = () =>
    h(
      "form.card.search",
      { role: "search", onsubmit: submit },
      TEXTS.map((name) => field(name, { name, value: query[name], maxlength: 255, spellcheck: "false" })),
      TIMES.map((name) => timeField(name, { name, value: local(query[name]) })),
      h("button.primary", "Search"),
    );

  function results(operator) {
    const { events, delayed, next, running, problem } = found;
    const all = [...delayed, ...events];
    // An erasure takes no times, so it would cover more than is shown.
    const isExact = ("id" in query || "key" in query) && !TIMES.some((name) => name in query);
    const erasable = operator && isExact && all.some(({ erased }) => !erased);
    const progress = running && (next ? `Searching, at position ${number(next)}…` : "Searching…");
    if (!all.length) {
      return problem
        ? empty("The search failed", problem)
        : empty(progress || "No events", !running && "Texts must match exactly. Delivered events leave the log when their retention ends.");
    }
    return h(
      "section.card",
      h("div.bar", h("h2", next ? `The newest ${count(all.length, "event")}` : count(all.length, "event")),
        erasable && button("Erase…", () => erase(exact), "danger")),
      eventTable("Events", all),
      h("div.actions.paging", h("span", problem ?? progress), next && button("More", () => running || more(found))),
    );
  }

  start();
  return {
    title: "Search",
    load: async (overview, changed) => changed && start(),
    view: ({ user }) => [
      heading("Search", "All events that are still kept, also delayed ones, newest first."),
      form(),
      results(user.operator),
    ],
  };
};

/** An instant as the value of a datetime-local input. */
function local(instant) {
  const date = new Date(instant);
  return !isNaN(date) && new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
