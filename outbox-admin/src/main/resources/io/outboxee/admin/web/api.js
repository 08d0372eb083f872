// Calls the REST API. A failure is an Error whose message is meant for the operator.

/** path`consumers/${name}` escapes what is put in. */
export const path = (texts, ...values) => String.raw(texts, ...values.map(encodeURIComponent));

export const get = (resource, query = {}) => call(`${resource}?${new URLSearchParams(query)}`);

export const post = (resource, body = {}) =>
  call(resource, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const remove = (resource) => call(resource, { method: "DELETE" });

async function call(resource, options) {
  // Not a relative address: the page's own may hold a password, which fetch refuses.
  const url = new URL(`api/${resource}`, location.origin + location.pathname);
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer.");
  });
  const body = /json/.test(response.headers.get("Content-Type")) ? await response.json() : null;
  if (response.ok && body) {
    return body;
  }
  // An answer with no detail is from a login page or a proxy.
  throw new Error(
    body?.detail ||
      (response.ok || response.status === 401
        ? "Your login has ended. Reload the page."
        : `The server answered with status ${response.status}.`),
  );
}
