// Failed events by cause, as the pages of all failures and of one consumer show them.
import { discard, retry } from "./actions.js";
import { get, path } from "./api.js";
import { toast } from "./dialog.js";
import { h } from "./dom.js";
import { count, number, time } from "./format.js";
import { badge, button, consumerLink, eventTable, trace } from "./parts.js";
import { hasFailures, STATES } from "./states.js";

const PAGE = 10;

const keyOf = ({ consumer, state, id }) => `${consumer} ${state} ${id}`;
const choiceOf = ({ state, id, last }) => ({ state, cause: id, upTo: last });
export const isDead = ({ state }) => state === "DEAD";

/** Events can fail while the question is open, also below the highest position that it covers. */
async function requireNoMore(cause) {
  const now = (await get(path`consumers/${cause.consumer}/causes`)).find((each) => keyOf(each) === keyOf(cause));
  if (now?.events > cause.events) {
    throw new Error(`It is ${count(now.events, "event")} by now, so nothing was discarded. Look again, or pause the consumer first.`);
  }
}

export class Causes {
  all = [];

  /** For each cause whose events are shown: where its page starts, and the page. */
  #lists = new Map();
  #redraw;

  constructor(redraw) {
    this.#redraw = redraw;
  }

  async load(consumers) {
    const all = [];
    for (const { name } of consumers.filter(hasFailures)) {
      all.push(...(await get(path`consumers/${name}/causes`)));
    }
    this.all = all.sort((a, b) => isDead(b) - isDead(a));
    for (const cause of all.filter((each) => this.#lists.has(keyOf(each)))) {
      await this.#list(cause, this.#lists.get(keyOf(cause)).upTo);
    }
  }

  async #list(cause, upTo) {
    const query = { ...choiceOf(cause), upTo: upTo ?? cause.last, limit: PAGE };
    const page = await get(path`consumers/${cause.consumer}/failures`, query);
    this.#lists.set(keyOf(cause), { upTo, ...page });
  }

  #turnTo(cause, upTo) {
    this.#list(cause, upTo).then(this.#redraw, (error) => toast(error.message, "bad"));
  }

  view(operator) {
    return this.all.map((cause) => this.#card(cause, operator));
  }

  #card(cause, operator) {
    const { consumer, state, summary, events, since, error } = cause;
    const { label, tone } = STATES[state];
    const [, thrown, message] = summary.match(/^(?:([\w$]+(?:\.[\w$]+)+)(?:: |$))?(.*)/s);
    const ontoggle = ({ target }) => (target.open ? this.#turnTo(cause) : this.#lists.delete(keyOf(cause)));
    return h(
      `article.card.cause.${tone}`,
      { "data-key": keyOf(cause) },
      h(
        "header",
        h("p.tally", h("b", number(events)), badge(label, tone)),
        h(
          "div",
          h("h3", message || thrown),
          h("p", thrown && [h("code", thrown), " in "], consumerLink(consumer), " since ", time(since)),
        ),
        operator && h(
          "div.actions",
          button(isDead(cause) ? "Retry all" : "Retry all now", () => retry(consumer, choiceOf(cause)), "primary"),
          button("Discard all…", () => discard(consumer, choiceOf(cause), events, () => requireNoMore(cause)), "danger"),
        ),
      ),
      operator && h("details", { "data-key": "trace" }, h("summary", "Stack trace"), trace("Stack trace", error)),
      h("details", { "data-key": "events", ontoggle }, h("summary", count(events, "event")), this.#events(cause)),
    );
  }

  #events(cause) {
    const list = this.#lists.get(keyOf(cause));
    return list && [
      eventTable("Failed events", list.events),
      h(
        "div.actions.paging",
        list.upTo && button("Newest", () => this.#turnTo(cause)),
        list.next >= cause.first && button("Older", () => this.#turnTo(cause, list.next)),
      ),
    ];
  }
}
