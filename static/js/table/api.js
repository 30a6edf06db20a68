// Asks the site's API from a table's page.

import { gettext } from "./parts.js";

/** With a body it posts. Resolves to `{answer}`, or to `{code, message}` if it failed. */
export async function ask(path, body) {
  const posting = body && {
    method: "POST",
    keepalive: true,
    body: JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content,
    },
  };
  try {
    const response = await fetch(path, posting);
    const answer = await response.json();
    return response.ok ? { answer } : answer;
  } catch {
    return { message: gettext("That did not go through. Check your connection and try again.") };
  }
}
