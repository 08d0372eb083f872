// Line charts of the history. The legend shows the newest values, or those under the pointer.
import { h } from "./dom.js";
import { number, short, span } from "./format.js";
import { points } from "./history.js";

const WINDOWS = [30, 60, 120, 300];
const WIDTH = 1000;
const HEIGHT = 100;

/** Where the pointer is across any chart, from 0 to 1. */
let pointer = null;

const perSecond = (value) => `${short(value)}/s`;

export function charts(consumer, redraw) {
  const all = points(consumer);
  const published = { field: "published", label: "Published", tone: "neutral" };
  const delivered = { field: "delivered", label: "Delivered", tone: "good" };
  const waiting = { field: "waiting", label: "Waiting", tone: "accent" };
  const dead = { field: "dead", label: "Dead", tone: "bad" };
  const lag = { field: "lag", label: "Oldest waiting event", tone: "warn" };
  return h(
    "div.charts",
    chart("Throughput", all, consumer ? [delivered] : [delivered, published], perSecond, short, redraw),
    chart("Backlog", all, [waiting, dead], number, short, redraw),
    chart("Lag", all, [lag], span, span, redraw),
  );
}

export function sparkline(consumer) {
  const all = points(consumer);
  return plot("svg.sparkline", scale(all, ["delivered"]), [{ field: "delivered", tone: "good" }]);
}

function chart(title, all, series, value, tick, redraw) {
  const axes = scale(all, series.map(({ field }) => field));
  const shown = all.find((point) => pointer !== null && axes.x(point) >= pointer * WIDTH) ?? all.at(-1);
  const follow = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    pointer = event.type === "pointerleave" ? null : (event.clientX - box.left) / box.width;
    redraw();
  };
  return h(
    "figure.card.chart",
    h("figcaption", h("h2", title)),
    h("dl", series.map(({ field, label, tone }) =>
      h(`div.${tone}`, h("dt", label), h("dd", value(shown[field]))))),
    h(
      "div.plot",
      { "aria-hidden": "true" },
      h("div.ticks", [axes.top, axes.top / 2, 0].map((each) => h("span", each ? tick(each) : "0"))),
      h("div", { onpointermove: follow, onpointerleave: follow },
        plot("svg", axes, series, pointer !== null && shown)),
      h("div.times", h("span", `${span(axes.window)} ago`), h("span", "now")),
    ),
  );
}

function scale(all, fields) {
  const end = all.at(-1).at;
  const window = WINDOWS.find((each) => each * 1000 >= end - all[0].at) ?? WINDOWS.at(-1);
  const most = Math.max(1, ...all.flatMap((point) => fields.map((field) => point[field])));
  const power = 10 ** Math.floor(Math.log10(most));
  const steps = power > 1 ? [1.2, 1.6, 2, 3, 4, 5, 6, 8, 10] : [2, 4, 6, 8, 10];
  const top = power * steps.find((step) => step * power >= most);
  return {
    all,
    window,
    top,
    x: (point) => WIDTH - ((end - point.at) / (window * 1000)) * WIDTH,
    y: (value) => HEIGHT - (value / top) * HEIGHT,
  };
}

function plot(selector, { all, x, y }, series, marked) {
  const draw = ({ field, tone }) => {
    const line = all.map((point) => `${x(point).toFixed(1)} ${y(point[field]).toFixed(1)}`).join("L");
    return [
      h(`path.area.${tone}`, { d: `M${line}V${HEIGHT}H${x(all[0]).toFixed(1)}Z` }),
      h(`path.line.${tone}`, { d: `M${line}` }),
    ];
  };
  return h(
    selector,
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    h("path.grid", { d: [0, HEIGHT / 2, HEIGHT].map((level) => `M0 ${level}H${WIDTH}`).join("") }),
    series.toReversed().map(draw),
    marked && h("path.marker", { d: `M${x(marked)} 0V${HEIGHT}` }),
  );
}
