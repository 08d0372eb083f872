// Asks before a change, and tells how it went.
import { h, show } from "./dom.js";

const TOAST_MILLIS = 8000;
let toastTimer;

/**
 * Resolves to the fields of the form, or to null if the operator backs out. Unless there is a field
 * to fill in, the focus starts on Cancel.
 */
export function ask({ title, text, fields = [], verb, danger }) {
  const form = h(
    "form",
    { method: "dialog" },
    h("h2", { id: "question" }, title),
    h("p", { id: "consequence" }, text),
    fields,
    h(
      "div.actions",
      h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      h(danger ? "button.destroy" : "button.primary", { value: "yes" }, verb),
    ),
  );
  const dialog = h("dialog", { "aria-labelledby": "question", "aria-describedby": "consequence" }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? Object.fromEntries(new FormData(form)) : null);
    }),
  );
}

/** A message with no tone stays until the next one, and so does one about a failure. */
export function toast(message, tone) {
  const place = document.querySelector("#toast");
  const dismiss = () => show(place);
  clearTimeout(toastTimer);
  show(place, h(`div.${tone ?? "neutral"}`, h("p", message), tone && h("button", { onclick: dismiss }, "Close")));
  if (tone === "good") {
    toastTimer = setTimeout(dismiss, TOAST_MILLIS);
  }
}
