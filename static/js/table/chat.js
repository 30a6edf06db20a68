// A table's chat: where a line goes, and which lines the viewer has not read.

import { render } from "../../vendor/lit-html/lit-html.js";
import { ask } from "../site/posting.js";
import { refresh } from "../site/regions.js";
import { recall, remember } from "../site/storage.js";
import { hear } from "./connection.js";
import { element } from "./page.js";
import { gettext, html, icon, nothing } from "./parts.js";
import { ownSeat } from "./turns.js";

const EVERYONE = "table";
const SPECTATORS = "spectators";

/** A line goes to everyone, to some seats only, or to the other spectators. */
export function setUpChannels(firstView) {
  const [form, key] = [element("chat-form"), `channel-${firstView.id}`];
  let view = firstView;
  let chosen = recall("sessionStorage", key) ?? EVERYONE;

  function choose(channel) {
    chosen = channel;
    remember("sessionStorage", key, channel);
    draw();
  }

  function draw() {
    if (!form) return;
    // Words begun for a few must never go to everyone because their chat has closed meanwhile.
    const isTyping = form.elements.text.value !== "";
    if (!isTyping && !view.channels.includes(chosen)) chosen = view.channels[0] ?? EVERYONE;
    form.elements.channel.value = chosen;
    form.hidden = Boolean(ownSeat(view)) && !view.channels.length;
    render(picker(view, chosen, choose), element("chat-channels"));
  }

  // The page hears of every line but the spectators', which come only on the table's socket.
  const fetchLines = () => refresh(element("chat-lines"));
  hear("chat", ({ channel }) => channel === SPECTATORS && fetchLines());
  hear("view", (next) => {
    if (view.state === "playing" && next.state !== "playing") fetchLines();
    view = next;
    draw();
  });
  form?.addEventListener("input", draw);
  form?.addEventListener("htmx:afterRequest", () => setTimeout(draw));
  draw();
}

function picker(view, chosen, choose) {
  const { channels, channel_labels: labels = {} } = view;
  if (!channels.length)
    return ownSeat(view) ? note(gettext("You cannot write in the chat just now.")) : nothing;
  if (channels.join() === EVERYONE && chosen === EVERYONE) return nothing;
  if (channels.join() === SPECTATORS && chosen === SPECTATORS)
    return note(gettext("Only spectators read this, until the game is over."));
  const choice = (channel) => html`
    <button type="button" class="button small" aria-pressed=${channel === chosen} @click=${() => choose(channel)}>
      ${icon(channel === EVERYONE ? "users" : "lock")}${labels[channel] ?? gettext("Everyone")}
    </button>`;
  return html`
    ${channels.includes(chosen) ? nothing : note(gettext("The chat that you were writing in has closed."))}
    <span class="muted small">${gettext("To:")}</span>${channels.map(choice)}`;
}

const note = (text) => html`<p class="muted small" role="status">${icon("lock")} ${text}</p>`;

/**
 * Counts unread lines on the chat's tab, and marks them in the chat.
 * `fromBefore` has the ids of lines written while a player was away, and is null for others.
 */
export function watchUnreadChat(tableId, fromBefore) {
  const [badge, panel] = [element("unread"), element("table-chat")];
  const marked = new Set(fromBefore);
  let unread = [...marked];

  function update() {
    if (unread.length && !panel.hidden && !document.hidden) {
      // If this fails, the same lines are only marked again at the next visit.
      if (fromBefore) ask(`/api/tables/${tableId}/chat/read`, { line: Math.max(...unread) });
      unread = [];
    }
    badge.hidden = !unread.length;
    badge.textContent = unread.length || "";
    for (const id of marked) element(`line-${id}`)?.classList.add("is-unread");
    element("table").dispatchEvent(new CustomEvent("unread", { detail: unread.length }));
  }

  hear("chat", ({ id, channel }) => {
    // A count that only the wolves' screens showed would give them away to their neighbours.
    if (channel && channel !== SPECTATORS) return;
    unread.push(id);
    if (panel.hidden || document.hidden) marked.add(id);
    update();
  });
  new MutationObserver(update).observe(panel, { attributeFilter: ["hidden"] });
  document.addEventListener("visibilitychange", update);
  document.addEventListener("htmx:afterSettle", update);
  update();
}
