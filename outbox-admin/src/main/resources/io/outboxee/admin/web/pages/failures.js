// What is stuck and why, over all consumers.
import { Causes } from "../causes.js";
import { empty, heading } from "../parts.js";

export default ({ redraw }) => {
  const causes = new Causes(redraw);
  return {
    title: "Failures",
    load: ({ consumers }) => causes.load(consumers),
    view: ({ user }) => [
      heading("Failures", "Grouped by cause. A failed event holds back the later events with its key, and no others."),
      causes.all.length
        ? causes.view(user.operator)
        : empty("Nothing has failed", "No event is retrying or dead."),
    ],
  };
};
