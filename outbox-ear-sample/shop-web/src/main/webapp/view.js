// Draws the shop. Whatever comes from the server is set as text, never as HTML.

const LATEST = 50;
const money = new Intl.NumberFormat("en", { style: "currency", currency: "EUR" }).format;
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" }).format;
const $ = (selector) => document.querySelector(selector);

const titles = new Map();
const accounts = new Map();

export function showSnapshot({ offers, orders, revenue, inbox }) {
  if (titles.size === 0) {
    offers.forEach(showOffer);
    $("#offers input").checked = true;
    $("#order button").disabled = false;
  }
  $("#orders").replaceChildren();
  $("#inbox").replaceChildren();
  for (const { placed, receiptSent } of orders) {
    showOrder(placed);
    if (receiptSent) {
      showReceiptSent(placed);
    }
  }
  inbox.forEach(showReceipt);
  accounts.clear();
  offers.forEach(({ product }) => showRevenue({ product, bags: 0, revenue: 0 }));
  revenue.forEach(showRevenue);
}

export function showOrder(order) {
  insert($("#orders"), "order", order);
}

export function showReceipt({ order }) {
  insert($("#inbox"), "receipt", order);
}

export function showProgress({ orderId, attempt, percent }) {
  if (percent > 0) {
    showReceiptState(orderId, "sending", "Sending…", percent);
  } else {
    showReceiptState(orderId, "owed", attempt > 1 ? `Owed · try ${attempt}` : "Receipt owed", 0);
  }
}

export function showReceiptSent({ orderId }) {
  showReceiptState(orderId, "sent", "Receipt sent", 100);
}

export function showRevenue(account) {
  if (account.bags < accounts.get(account.product)?.bags) {
    return;
  }
  accounts.set(account.product, account);
  const amounts = [...accounts.values()].map(({ revenue }) => revenue);
  $("#revenue").textContent = money(amounts.reduce((sum, amount) => sum + amount));
  for (const { product, revenue } of accounts.values()) {
    const row = $(`#accounts [data-product="${product}"]`);
    row.style.setProperty("--share", revenue / Math.max(1, ...amounts));
    fill(row, { revenue: money(revenue) });
  }
}

export function showMail({ up }) {
  $("#mail").checked = up;
  $("#mail-down").hidden = up;
}

export function showConnected(connected) {
  $("#connection").dataset.state = connected ? "live" : "away";
  $("#connection").textContent = connected ? "Live" : "Reconnecting";
}

export function showAccepted(order) {
  $("#outcome").className = "";
  $("#outcome").textContent = `Order ${number(order)} is placed: ${money(order.total)}.`;
}

export function showRefusal(error) {
  $("#outcome").className = "refused";
  $("#outcome").textContent = error.message;
}

function showOffer({ product, title, taste, price }) {
  titles.set(product, title);
  const offer = create("offer", product, { title, taste, price: money(price) });
  offer.querySelector("input").value = product;
  $("#offers").append(offer);
  $("#accounts").append(create("account", product, { title }));
}

function showReceiptState(orderId, state, text, percent) {
  const badge = find($("#orders"), orderId)?.querySelector(".receipt");
  if (badge && badge.dataset.state !== "sent") {
    badge.dataset.state = state;
    badge.textContent = text;
    badge.style.setProperty("--done", `${percent}%`);
  }
}

// Puts an order in its place in a list, newest first, unless it is there.
function insert(list, template, order) {
  if (find(list, order.orderId)) {
    return;
  }
  const placedAt = Date.parse(order.placedAt);
  const row = create(template, order.product, {
    number: number(order),
    customer: order.customer,
    item: `${order.quantity} × ${titles.get(order.product)}`,
    time: clock(placedAt),
    total: money(order.total),
    receipt: "Receipt owed",
  });
  Object.assign(row.dataset, { orderId: order.orderId, placedAt });
  list.insertBefore(row, [...list.children].find((each) => each.dataset.placedAt < placedAt) ?? null);
  list.children[LATEST]?.remove();
}

function find(list, orderId) {
  return [...list.children].find((row) => row.dataset.orderId === orderId);
}

function number({ orderId }) {
  return orderId.slice(0, 6).toUpperCase();
}

function create(template, product, texts) {
  const element = $(`#${template}-template`).content.firstElementChild.cloneNode(true);
  element.dataset.product = product;
  return fill(element, texts);
}

function fill(element, texts) {
  for (const slot of element.querySelectorAll("[data-text]")) {
    slot.textContent = texts[slot.dataset.text] ?? slot.textContent;
  }
  return element;
}
