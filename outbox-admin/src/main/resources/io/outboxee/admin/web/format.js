// Numbers, times and JSON as people read them.
import { h } from "./dom.js";

const UNITS = [["d", 86400], ["h", 3600], ["min", 60], ["s", 1]];
const whole = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const number = (value) => whole.format(value);
export const short = (value) => compact.format(value);
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** The seconds in a duration such as PT1H2M3.5S. */
export function seconds(duration) {
  const part = (unit) => Number(duration.match(`(-?[\\d.]+)${unit}`)?.[1] ?? 0);
  return Math.max(0, part("H") * 3600 + part("M") * 60 + part("S"));
}

export function span(total) {
  const [unit, size] = UNITS.find(([, each]) => total >= 2 * each) ?? UNITS.at(-1);
  const value = total / size;
  return `${value < 10 ? Number(value.toFixed(1)) : Math.round(value)} ${unit}`;
}

export const time = (instant) =>
  h("time", { datetime: instant, title: instant }, clock.format(new Date(instant)));

const TOKEN = /"(?:\\.|[^"\\])*"(?:\s*:)?|\{\s*\}|\[\s*\]|[{}[\],]|[^\s{}[\],"]+/g;
const LARGEST_INDENTED = 100_000;

/** Indents the text itself, because parsing it would round long numbers. */
export function json(text) {
  if (text.length > LARGEST_INDENTED) {
    return [text.slice(0, LARGEST_INDENTED), `\n… cut here. The API has all ${number(text.length)} characters.`];
  }
  let depth = 0;
  const line = (change) => `\n${"  ".repeat((depth = Math.max(0, depth + change)))}`;
  return [...text.matchAll(TOKEN)].map(([token]) => {
    if (token === "{" || token === "[") return token + line(1);
    if (token === "}" || token === "]") return line(-1) + token;
    if (token === ",") return token + line(0);
    if (token.endsWith(":")) return [h("span.name", token), " "];
    return h(token.startsWith('"') ? "span.string" : "span.literal", token);
  });
}
