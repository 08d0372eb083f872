// Who listens to this node.
import { h } from "../dom.js";
import { count, number } from "../format.js";
import { empty, heading, searchLink, table } from "../parts.js";

const MOST_TOPICS = 200;

export default () => ({
  title: "Streams",
  view({ streams = { subscribers: {}, dropped: 0 } }) {
    const topics = Object.entries(streams.subscribers).sort(([, a], [, b]) => b - a);
    const columns = {
      Topic: ([topic]) => searchLink("topic", topic),
      "#Subscribers": ([, subscribers]) => number(subscribers),
    };
    return [
      heading("Streams", `On the node that answers. It has dropped ${count(streams.dropped, "notice")} for slow subscribers.`),
      topics.length
        ? h("section.card", h("h2", count(topics.length, "topic")), table("Topics", columns, topics.slice(0, MOST_TOPICS), ([topic]) => topic))
        : empty("No subscribers", "No browser or listener has a stream open on this node."),
    ];
  },
});
