// What a script needs to ask the site, or post to it.

import { gettext } from "./i18n.js";

export const NOT_SENT = gettext("That did not go through. Check your connection and try again.");

export const csrfHeader = () => ({
  "X-CSRFToken": document.querySelector("meta[name=csrf-token]").getAttribute("content"),
});

/**
 * As `fetch`. It goes through even if the page closes.
 * @param {string} address
 * @param {URLSearchParams | object} [body] A form's fields, or a value to send as JSON
 */
export function post(address, body = new URLSearchParams()) {
  const request = { method: "POST", keepalive: true, headers: csrfHeader() };
  if (body instanceof URLSearchParams) return fetch(address, { ...request, body });
  request.headers["Content-Type"] = "application/json";
  return fetch(address, { ...request, body: JSON.stringify(body) });
}

/** Asks the API. With a body it posts. Resolves to `{answer}`, or to `{code, message}` if it failed. */
export async function ask(path, body) {
  try {
    const response = await (body ? post(path, body) : fetch(path));
    const answer = await response.json();
    return response.ok ? { answer } : answer;
  } catch {
    return { message: NOT_SENT };
  }
}
