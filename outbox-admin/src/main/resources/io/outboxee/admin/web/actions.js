// What an operator can do. Whatever cannot be undone is asked first.
import { path, post, remove } from "./api.js";
import { ask, toast } from "./dialog.js";
import { h } from "./dom.js";
import { count, number } from "./format.js";
import { field, timeField } from "./parts.js";
import { waitingFor } from "./states.js";

/** Runs a change, whose result is the message for the operator, and has the page refreshed. */
export async function change(work) {
  toast("Working…");
  try {
    toast(await work(), "good");
  } catch (error) {
    toast(error.message, "bad");
  }
  dispatchEvent(new Event("changed"));
}

async function afterAsking(question, work) {
  if (await ask({ danger: true, ...question })) {
    await change(work);
  }
}

export const pause = (name) =>
  change(async () => {
    await post(path`consumers/${name}/pause`);
    return `${name} is paused on every node.`;
  });

export const resume = (name) =>
  change(async () => {
    await post(path`consumers/${name}/resume`);
    return `${name} goes on.`;
  });

/** The choice is a state, with a cause and a highest position if need be, or a position. */
async function changeFailures(verb, consumer, { position, ...choice }) {
  const resource = position
    ? path`consumers/${consumer}/failures/${position}/${verb}`
    : path`consumers/${consumer}/failures/${verb}`;
  return count((await post(resource, choice)).events, "event");
}

export const retry = (consumer, choice) =>
  change(async () => `Retrying ${await changeFailures("retry", consumer, choice)} of ${consumer}.`);

export const discard = (consumer, choice, events, check) =>
  afterAsking(
    {
      title: `Discard ${count(events, "event")}?`,
      text: `The consumer ${consumer} gives up for good, and whatever waits behind goes on. Only a replay brings a discarded event back, and only while the log has it.`,
      verb: "Discard",
    },
    async () => {
      await check?.();
      return `Discarded ${await changeFailures("discard", consumer, choice)} of ${consumer}.`;
    },
  );

export const removeConsumer = ({ name, dead, ...counts }) =>
  afterAsking(
    {
      title: `Remove ${name}?`,
      text: `Its ${count(waitingFor(counts), "waiting event")} and ${count(dead, "dead event")} are given up for good. If it was only renamed, deploy it with "formerly" instead.`,
      verb: "Remove",
    },
    async () => {
      await remove(path`consumers/${name}`);
      location.hash = "#/";
      return `${name} is removed.`;
    },
  );

export const narrow = (name) =>
  afterAsking(
    {
      title: `Narrow ${name}?`,
      text: "It gives up its events of the types and topics that the version on this node does not take. Do this only when no other version is running.",
      verb: "Narrow",
    },
    async () => {
      await post(path`consumers/${name}/narrow`);
      return `${name} takes only what this version takes.`;
    },
  );

export const erase = (search) =>
  afterAsking(
    {
      title: "Erase these events?",
      text: [
        "Every event with ",
        Object.entries(search).map(([name, value], index) => [index > 0 && " and ", `the ${name} `, h("code", value)]),
        " loses its payload, headers and key for good. A consumer that has not had one never gets it.",
      ],
      verb: "Erase",
    },
    async () => `Erased ${count((await post("erasures", search)).events, "event")}.`,
  );

const cutShort = ({ purged }) => (purged ? " Retention has deleted earlier events." : "");

export async function replay(name) {
  const start = await ask({
    title: `Replay ${name}`,
    text: "Give a time or a position to start at. Nothing changes until you have seen the count.",
    fields: [
      timeField("From this time", { name: "time" }),
      field("Or from this position", { name: "position", type: "number", min: 1 }),
    ],
    verb: "Count",
  });
  if (!start) {
    return;
  }
  const resource = path`consumers/${name}/replay`;
  let plan;
  await change(async () => {
    const time = start.time ? new Date(start.time) : undefined;
    plan = await post(resource, { time, position: start.position || undefined, dryRun: true });
    return `A replay would repeat ${count(plan.events, "event")}.${cutShort(plan)}`;
  });
  if (plan?.events) {
    await afterAsking(
      {
        title: `Replay ${count(plan.events, "event")}?`,
        text: [
          `Once resumed, ${name} gets them again from position ${number(plan.from)}. Their effects are repeated, database writes included.`,
          cutShort(plan),
        ],
        verb: "Replay",
      },
      async () => {
        const done = await post(resource, { position: plan.from });
        return `Resume ${name} to repeat ${count(done.events, "event")}.${cutShort(done)}`;
      },
    );
  }
}
