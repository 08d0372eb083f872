// Talks to the server: a snapshot, then the stream from the snapshot's position. view.js draws.
import * as view from "./view.js";

const RETRY_MILLIS = 2000;
const BLINK_MILLIS = 2500;

// An event may be in the snapshot and in the stream, so showing one twice must change nothing.
const listeners = {
  "shop.order-placed": view.showOrder,
  "shop.receipt-sent": view.showReceiptSent,
  "shop.revenue-booked": view.showRevenue,
  "shop.receipt": view.showReceipt,
  "shop.progress": view.showProgress,
  "shop.mail-switched": view.showMail,
};

async function follow() {
  const snapshot = await call("live/snapshot");
  view.showSnapshot(snapshot);

  const stream = new EventSource(`api/live/stream?after=${snapshot.position}`);
  for (const [name, show] of Object.entries(listeners)) {
    stream.addEventListener(name, (event) => show(JSON.parse(event.data)));
  }
  stream.addEventListener("open", async () => {
    view.showMail(await call("mail")); // The switch is not stored, so nothing replays it.
    view.showConnected(true);
  });
  // The browser reconnects by itself and resumes exactly, but gives up after an error status.
  // The server ends a shopper's stream every minute to check it again, which is not worth showing.
  stream.addEventListener("error", () => {
    if (stream.readyState === EventSource.CLOSED) {
      startOver();
    } else {
      setTimeout(() => {
        if (stream.readyState === EventSource.CONNECTING) {
          view.showConnected(false);
        }
      }, BLINK_MILLIS);
    }
  });
  // The server no longer has everything that this page missed.
  stream.addEventListener("outbox.reset", () => {
    stream.close();
    startOver();
  });
}

function startOver() {
  view.showConnected(false);
  setTimeout(() => follow().catch(startOver), RETRY_MILLIS);
}

async function call(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => null);
  if (response?.status === 400) {
    throw new Error(await response.text());
  }
  if (!response?.ok) {
    throw new Error("The shop did not answer. Look at the orders before you try again.");
  }
  return response.status === 204 ? null : response.json();
}

// No double click, held key or second press during a slow answer places a second order.
let ordering = false;
document.querySelector("#order button").addEventListener("click", (event) => {
  if (ordering || event.detail > 1) {
    event.preventDefault();
  }
});

document.querySelector("#order").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") {
    event.preventDefault();
  }
});

document.querySelector("#order").addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  ordering = true;
  await call("orders", { method: "POST", body }).then(view.showAccepted, view.showRefusal);
  ordering = false;
});

document.querySelector("#mail").addEventListener("change", ({ target }) => {
  const up = target.checked;
  call("mail", { method: up ? "PUT" : "DELETE" }).catch(() => view.showMail({ up: !up }));
});

follow().catch(startOver);
