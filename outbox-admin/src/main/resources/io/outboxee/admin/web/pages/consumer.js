// One consumer: how it is doing, why its events fail, and all that can be done to it.
import { narrow, pause, removeConsumer, replay, resume, retry } from "../actions.js";
import { Causes, isDead } from "../causes.js";
import { charts } from "../chart.js";
import { h } from "../dom.js";
import { number, time } from "../format.js";
import { button, empty, facts, heading, healthBadge, healthOf } from "../parts.js";
import { COUNTED } from "../states.js";

export default ({ subject: name, redraw }) => {
  const causes = new Causes(redraw);
  const isThis = (consumer) => consumer.name === name;

  function view({ user, consumers }) {
    const consumer = consumers.find(isThis);
    if (!consumer) {
      return empty("No such consumer", "It may have been removed or renamed.");
    }
    const { trouble, note = "keeps up." } = healthOf(consumer);
    return [
      heading([name, healthBadge(consumer)], `It ${trouble ?? note}`, user.operator && actions(consumer)),
      causes.view(user.operator),
      charts(name, redraw),
      h("section.card", facts({
        ...Object.fromEntries(COUNTED.map(({ label, field }) => [label, number(consumer[field])])),
        Delivered: number(consumer.delivered),
        "Last call": consumer.lastActivity ? time(consumer.lastActivity) : "never",
        Owners: consumer.owners.join(", ") || "none",
      })),
    ];
  }

  const actions = (consumer) => [
    causes.all.filter(isDead).length > 1 &&
      button("Retry all dead", () => retry(name, { state: "DEAD" }), "primary"),
    h("button", { "data-key": "pause", onclick: () => (consumer.paused ? resume : pause)(name) },
      consumer.paused ? "Resume" : "Pause"),
    h("button", { "data-key": "replay", disabled: !consumer.paused, title: !consumer.paused && "Pause it first", onclick: () => replay(name) },
      "Replay…"),
    consumer.deployed
      ? button("Narrow…", () => narrow(name))
      : button("Remove…", () => removeConsumer(consumer), "danger"),
  ];

  return { title: name, load: ({ consumers }) => causes.load(consumers.filter(isThis)), view };
};
