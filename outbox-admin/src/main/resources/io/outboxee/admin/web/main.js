// Picks the page from the address, keeps it fresh, and draws the frame around it.
import { get } from "./api.js";
import { h, show } from "./dom.js";
import { short } from "./format.js";
import { record, sum } from "./history.js";
import consumers from "./pages/consumer.js";
import events from "./pages/event.js";
import failures from "./pages/failures.js";
import overview from "./pages/overview.js";
import schemas from "./pages/schemas.js";
import search from "./pages/search.js";
import streams from "./pages/streams.js";
import { empty } from "./parts.js";

const PAGES = new Map(Object.entries({ consumers, events, failures, schemas, search, streams }));
const POLL_MILLIS = 1000;

/** The node serves the console between its deliveries, so the console rests this much longer. */
const REST_FACTOR = 4;

/** A refresh that takes longer is an outage, which earns no longer rest. */
const PATIENCE_MILLIS = 5000;

const main = document.querySelector("#page");
let latest;
let outage;
let current;
let timer;
let turn = 0;

/**
 * A page is a function of the address. It returns a title, a view of the overview, and optionally a
 * load that runs with each refresh and is told whether an operator has just changed something.
 */
function open() {
  const url = new URL(location.hash.slice(1).replace(/^\/*/, "/"), location.origin);
  const [name, ...rest] = url.pathname.slice(1).split("/");
  const leaving = new AbortController();
  current?.leaving.abort();
  const page = (PAGES.get(name) ?? overview)({
    subject: decodeURIComponent(rest.join("/")),
    query: Object.fromEntries(url.searchParams),
    left: leaving.signal,
    redraw: draw,
  });
  current = { name: PAGES.has(name) ? name : "", key: url.href, page, leaving, loaded: !page.load };
  document.title = `${page.title} · Outbox`;
  draw();
  refresh(false);
}

async function refresh(changed) {
  const mine = ++turn;
  const started = performance.now();
  const opened = current;
  let failure = null;
  clearTimeout(timer);
  timer = setTimeout(() => report("The server is slow to answer."), PATIENCE_MILLIS);
  try {
    const fresh = await get("overview");
    if (mine === turn) {
      record((latest = fresh));
      opened.problem = await opened.page.load?.(fresh, changed).then(() => null, (error) => error.message);
      opened.loaded ||= !opened.problem;
    }
  } catch (error) {
    failure = error.message;
  }
  if (mine === turn) {
    const rest = REST_FACTOR * Math.min(performance.now() - started, PATIENCE_MILLIS);
    clearTimeout(timer);
    timer = document.hidden ? null : setTimeout(refresh, Math.max(POLL_MILLIS, rest));
    report(failure);
  }
}

function report(failure) {
  outage = failure;
  draw();
}

function draw() {
  const { key, page, loaded, problem } = current;
  const trouble = outage ?? problem;
  show(document.querySelector("#top"), frame());
  show(
    main,
    trouble && h("p.card.alert.bad", { role: "alert" }, trouble, latest && loaded && " What you see is not current."),
    latest && loaded
      ? h("div.page", { "data-key": key }, page.view(latest))
      : !trouble && empty("Loading…"),
  );
}

function frame() {
  const dead = sum(latest?.consumers ?? [], (consumer) => consumer.dead);
  const link = (name, ...label) =>
    h("a", { href: `#/${name}`, "data-key": name, "aria-current": current.name === name && "page" }, label);
  return [
    h("span.brand", h("img", { src: "logo.svg", alt: "", width: 28, height: 28 }), "Outbox"),
    h(
      "nav",
      link("", "Overview"),
      link("failures", "Failures", dead > 0 && h("span.pill", short(dead))),
      link("search", "Search"),
      latest?.streams && link("streams", "Streams"),
      latest?.schemas && link("schemas", "Schemas"),
    ),
    h(`span.live.${outage ? "bad" : "good"}`, { "data-key": "live" }, outage ? "Offline" : "Live"),
    latest && h("span.user", h("bdi", latest.user.name), h("small", latest.user.operator ? "operator" : "viewer")),
  ];
}

function ignoreOnButton(event) {
  if (event.target.closest(":not(.paging) > button")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("hashchange", () => {
  open();
  main.focus();
  scrollTo(0, 0);
});
// A button may change or move once it is pressed, so a double click or a held key presses it once.
addEventListener("click", (event) => event.detail > 1 && ignoreOnButton(event), { capture: true });
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignoreOnButton(event));
addEventListener("changed", () => refresh(true));
document.addEventListener("visibilitychange", () => document.hidden || refresh(false));
open();
