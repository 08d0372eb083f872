// Pieces that several pages show.
import { path } from "./api.js";
import { h } from "./dom.js";
import { count, json, number, seconds, span, time } from "./format.js";
import { waitingFor } from "./states.js";

const BEHIND_SECONDS = 60;

export const badge = (label, tone) => h(`span.badge.${tone}`, label);
export const field = (label, attributes) => h("label", label, h("input", attributes));
/** Without a maximum the year takes six digits, and swallows the hour that is typed after it. */
export const timeField = (label, attributes) =>
  field(label, { type: "datetime-local", step: 1, max: "9999-12-31T23:59:59", ...attributes });
export const button = (label, onclick, style) =>
  h(style ? `button.${style}` : "button", { type: "button", "data-key": label, onclick }, label);
export const empty = (title, text) => h("div.card.empty", h("h2", title), h("p", text));
const code = (label, ...content) =>
  h("pre", { tabindex: 0, role: "region", "aria-label": label }, content);
/** The frames of the library and the server are folded, so that the causes are in view. */
export function trace(label, error) {
  const blocks = error.trimEnd().split(/\n(?=\s*(?:Caused by|Suppressed): )/);
  return code(label, blocks.map((block) => {
    const lines = block.split("\n");
    const frames = lines.findIndex((line) => /^\s+(at|\.\.\.) /.test(line));
    const ours = lines.findIndex((line, index) => index > frames && /io\.outboxee\.(cdi\.)?internal\./.test(line));
    const fold = frames < 0 || ours < 0 ? lines.length : ours;
    const text = (from, to) => lines.slice(from, to).map((line) => `${line}\n`).join("");
    return [
      h("b", text(0, frames < 0 ? fold : frames)),
      frames >= 0 && text(frames, fold),
      fold < lines.length && h("details", h("summary", count(lines.length - fold, "more frame")), text(fold)),
    ];
  }));
}

export const jsonCode = (label, text) => code(label, json(text));

export const heading = (title, text, ...actions) =>
  h("div.heading", h("div", h("h1", title), h("p", text)), h("div.actions", actions));

export const facts = (entries) =>
  h("dl.facts", Object.entries(entries).map(([name, value]) => h("div", h("dt", name), h("dd", value))));

export const consumerLink = (name) => h("a", { href: path`#/consumers/${name}` }, name);
export const eventLink = (position) => h("a", { href: `#/events/${position}` }, number(position));
export const searchLink = (name, value) =>
  h("a", { href: `#/search?${new URLSearchParams({ [name]: value })}` }, h("bdi", value));

/** A column is its title and a function that gives a row's cell. "#Title" holds numbers. */
export function table(label, columns, rows, key) {
  const entries = Object.entries(columns);
  const cell = (tag, title) => (title.startsWith("#") ? `${tag}.number` : tag);
  return h(
    "div.table",
    { tabindex: 0, role: "region", "aria-label": label },
    h(
      "table",
      h("thead", h("tr", entries.map(([title]) => h(cell("th", title), { scope: "col" }, title.replace("#", ""))))),
      h("tbody", rows.map((row) =>
        h("tr", { "data-key": key(row) }, entries.map(([title, of]) => h(cell("td", title), of(row)))))),
    ),
  );
}

export const eventTable = (label, events, more = {}) =>
  table(
    label,
    {
      Position: ({ position, dueAt }) => (dueAt ? ["Due ", time(dueAt)] : eventLink(position)),
      Published: ({ publishedAt }) => time(publishedAt),
      Type: ({ type }) => type,
      Topic: ({ topic, erased }) => (erased ? badge("Erased", "neutral") : topic),
      Key: ({ key }) => (key === undefined ? "–" : searchLink("key", key)),
      Id: ({ id }) => h("code", id),
      ...more,
    },
    events,
    ({ position, id }) => position || id,
  );

/** How a consumer is doing in a word, and what is wrong with it, if anything. */
export function healthOf({ deployed, paused, oldestAge, owners, ...counts }) {
  const { running, retrying, dead } = counts;
  const total = waitingFor(counts);
  const waiting = total ? count(total, "waiting event") : "no waiting events";
  const age = seconds(oldestAge);
  if (!deployed) return { label: "Not deployed", tone: "warn", trouble: `is on no live node, and has ${waiting}.` };
  if (paused) return { label: "Paused", tone: "warn", trouble: `is paused, and has ${waiting}.` };
  if (dead) return { label: "Stuck", tone: "bad", trouble: `has ${count(dead, "dead event")} and ${total ? number(total) : "none"} waiting.` };
  if (retrying) return { label: "Retrying", tone: "warn", trouble: `is retrying ${count(retrying, "failed event")}.` };
  if (age > BEHIND_SECONDS) return { label: "Behind", tone: "warn", trouble: `is ${span(age)} behind, with ${waiting}.` };
  if (!owners.length) return { label: "Starting", tone: "neutral" };
  if (running) return { label: "Running", tone: "accent", note: `has ${count(running, "event")} in a long call. Nothing has failed.` };
  return { label: "Flowing", tone: "good" };
}

export function healthBadge(consumer) {
  const { label, tone } = healthOf(consumer);
  return badge(label, tone);
}
