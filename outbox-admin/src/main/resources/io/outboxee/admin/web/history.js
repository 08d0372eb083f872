// The last minutes of overviews, as rates and lags. It lasts as long as the page.
import { seconds } from "./format.js";
import { waitingFor } from "./states.js";

const KEEP_MILLIS = 5 * 60_000;

/** Cursors are saved twice a second, so a rate over less than this would jump about. */
const RATE_MILLIS = 3500;

let samples = [];

export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

export function record({ log, consumers }) {
  const at = performance.now();
  samples = samples.filter((sample) => sample.at > at - KEEP_MILLIS);
  const base = samples.findLast((sample) => sample.at <= at - RATE_MILLIS) ?? samples[0];
  const rate = (now, then = now) => (base ? (Math.max(0, now - then) * 1000) / (at - base.at) : 0);
  const measure = ({ name, delivered, dead, oldestAge, ...counts }) => [
    name,
    {
      total: delivered,
      delivered: rate(delivered, base?.consumers.get(name)?.total),
      waiting: waitingFor(counts),
      dead,
      lag: seconds(oldestAge),
    },
  ];
  samples.push({
    at,
    total: log.published,
    published: rate(log.published, base?.total),
    consumers: new Map(consumers.map(measure)),
  });
}

/** The points of one consumer, or of all together. The first has no rates, so it gives way. */
export function points(name) {
  return samples.slice(samples.length > 1 ? 1 : 0).map(({ at, published, consumers }) => {
    const chosen = name ? [consumers.get(name)].filter(Boolean) : [...consumers.values()];
    return {
      at,
      published,
      delivered: sum(chosen, (each) => each.delivered),
      waiting: sum(chosen, (each) => each.waiting),
      dead: sum(chosen, (each) => each.dead),
      lag: Math.max(0, ...chosen.map((each) => each.lag)),
    };
  });
}
