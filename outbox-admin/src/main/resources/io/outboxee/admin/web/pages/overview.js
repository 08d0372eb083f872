// Is it flowing, and if not, who is stuck?
import { path } from "../api.js";
import { charts, sparkline } from "../chart.js";
import { h } from "../dom.js";
import { count, number, seconds, short, span } from "../format.js";
import { points } from "../history.js";
import { consumerLink, empty, healthBadge, healthOf, table } from "../parts.js";
import { COUNTED, hasFailures } from "../states.js";

const isRelay = ({ name }) => /^(relay|inbound)\./.test(name);

export default ({ redraw }) => ({
  title: "Overview",
  view: ({ log, consumers }) => [
    verdict(log, consumers),
    charts(null, redraw),
    consumers.length
      ? [list("Consumers", consumers.filter((each) => !isRelay(each))), list("Relays", consumers.filter(isRelay))]
      : empty("No consumers", "Put @Durable on an observer method, and it appears here."),
  ],
});

function verdict(log, consumers) {
  const troubled = consumers.map((each) => ({ ...each, ...healthOf(each) })).filter((each) => each.trouble);
  const isStuck = ({ tone }) => tone === "bad";
  const stuck = troubled.filter(isStuck).length;
  troubled.sort((one, other) => isStuck(other) - isStuck(one));
  const [tone, title] = stuck
    ? ["bad", `${count(stuck, "consumer")} ${stuck === 1 ? "is" : "are"} stuck`]
    : troubled.length
      ? ["warn", `${count(troubled.length, "consumer")} ${troubled.length === 1 ? "needs" : "need"} a look`]
      : ["good", "Everything is flowing"];
  const line = ({ name, trouble, ...counts }) =>
    h("li", { "data-key": name }, h("b", name), ` ${trouble} `,
      h("a", { href: path`#/consumers/${name}` }, hasFailures(counts) ? "See why" : "Open"));
  return h(
    `section.card.verdict.${tone}`,
    h("span.sign", { "aria-hidden": "true" }, tone === "good" ? "✓" : "!"),
    h("div", h("h1", title), h("ul", troubled.length ? troubled.map(line) : h("li", "No event has failed, and no consumer is behind."))),
    h("dl",
      h("div", h("dt", "Published"), h("dd", number(log.published))),
      h("div", h("dt", "In the log"), h("dd", number(log.retained)))),
  );
}

function list(title, consumers) {
  const amount = ({ field, tone }) => (consumer) =>
    h(consumer[field] ? `span.amount.${tone}` : "span.zero", number(consumer[field]));
  const columns = {
    Name: ({ name }) => h("b", consumerLink(name)),
    Health: healthBadge,
    "#Delivered": ({ name }) => h("span.rate", sparkline(name), h("span", `${short(points(name).at(-1).delivered)}/s`)),
    ...Object.fromEntries(COUNTED.map((state) => [`#${state.label}`, amount(state)])),
    "#Lag": ({ oldestAge }) => h(seconds(oldestAge) ? "span" : "span.zero", span(seconds(oldestAge))),
    Owners: ({ owners }) => h("small", owners.join(", ") || "–"),
  };
  return consumers.length > 0 &&
    h("section.card", { "data-key": title }, h("h2", title), table(title, columns, consumers, ({ name }) => name));
}
