// The schemas that publish checks payloads against.
import { get } from "../api.js";
import { h } from "../dom.js";
import { time } from "../format.js";
import { badge, empty, heading, jsonCode } from "../parts.js";

export default () => {
  let schemas;
  return {
    title: "Schemas",
    load: async () => (schemas ??= await get("schemas")),
    view: () => [
      heading("Schemas", "The version that applies to each topic and type. The REST API adds and removes them."),
      schemas.length ? schemas.map(card) : empty("No schemas", "Every payload is accepted."),
    ],
  };
};

const card = ({ topic, type, number, json, addedAt }) =>
  h(
    "article.card.cause.neutral",
    h("header", h("div",
      h("h3", type, badge(`Version ${number}`, "neutral")),
      h("p", "On ", h("code", topic), " since ", time(addedAt)))),
    h("details", h("summary", "JSON Schema"), jsonCode("JSON Schema", json)),
  );
