// Builds elements and brings the page in line with them. Text only ever becomes a text node.

const SVG = new Set(["svg", "path"]);
const HANDLERS = ["onclick", "onsubmit", "ontoggle", "onpointermove", "onpointerleave"];

/** h("a.quiet", { href }, "text"). False, null and undefined stand for nothing. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) {
    element.classList.add(...classes);
  }
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) {
      element[name] = value;
    } else if (isSomething(value)) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...rest.flat(Infinity).filter(isSomething));
  return element;
}

const isSomething = (value) => value !== false && value !== null && value !== undefined;

/**
 * Changes only what differs, so that focus, selected text and what was typed survive a refresh.
 * An element with a data-key is never reused for another key.
 */
export function show(parent, ...content) {
  patchChildren(parent, [...h("div", content).childNodes]);
}

function patchChildren(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const children = wanted.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    return old ? patch(old, fresh) : fresh;
  });
  spare.forEach((nodes) => nodes.forEach((node) => node.remove()));
  children.forEach((child, index) => {
    if (parent.childNodes[index] !== child) {
      parent.insertBefore(child, parent.childNodes[index] ?? null);
    }
  });
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key}`;

function patch(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) {
      old.data = fresh.data;
    }
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name !== "open" && value !== old.getAttribute(name)) {
      value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
    }
  }
  HANDLERS.forEach((name) => (old[name] = fresh[name]));
  patchChildren(old, [...fresh.childNodes]);
  return old;
}
