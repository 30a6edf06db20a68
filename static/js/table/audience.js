// Who is watching: a count in the table's bar, and their names above the chat.

import { render } from "../../vendor/lit-html/lit-html.js";
import { element, showPanel } from "./page.js";
import { gettext, html, icon, listed, ngettext } from "./parts.js";

/** @param {import("../site/messages.js").View} view */
export function drawAudience({ watchers, watcher_names: names }) {
  const [button, list] = [element("watchers"), element("watcher-names")];
  if (!button) return;
  button.hidden = list.hidden = !watchers;
  if (!watchers) return;
  const rest = watchers - names.length;
  const others = names.length
    ? ngettext("%(count)s other", "%(count)s others", rest)
    : ngettext("%(count)s visitor", "%(count)s visitors", rest);
  const text = gettext("Watching: %(names)s", { names: listed(rest ? [...names, others] : names) });
  button.title = list.textContent = text;
  button.setAttribute("aria-label", text);
  button.onclick = showNames;
  render(html`${icon("eye")}${watchers}`, button);
}

function showNames() {
  showPanel("table-chat");
  element("watcher-names").scrollIntoView({ block: "nearest" });
}
