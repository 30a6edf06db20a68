// The chat's field, the bell's announcements, and the chart of busy hours.

import { toast } from "./toast.js";

// A field empties once the server has its text. What was typed in the meantime stays.
document.addEventListener("htmx:afterRequest", ({ target: form, detail }) => {
  if (!form.dataset?.clears || !detail.successful) return;
  const field = form.elements[form.dataset.clears];
  const sent = detail.requestConfig.formData.get(field.name);
  if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
  const messages = form.closest(".chat")?.querySelector(".chat-scroll");
  if (messages) messages.scrollTop = 0; // its newest end, since the column is reversed
});

const unread = () => [...document.querySelectorAll("#bell data")].reverse();
// The bell lists only the latest, so reading one can bring an old one into its list.
let newest = Math.max(0, ...unread().map((notification) => Number(notification.value)));
const read = new Set();

function markRead({ dataset }) {
  if (read.has(dataset.read)) return;
  read.add(dataset.read);
  const headers = { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  fetch(dataset.read, { method: "POST", headers, keepalive: true }).catch(() =>
    read.delete(dataset.read),
  );
}

function announce(notification) {
  const link = document.createElement("a");
  link.href = notification.dataset.url;
  link.dataset.read = notification.dataset.read;
  link.textContent = notification.textContent;
  toast(notification.textContent).querySelector("p").replaceChildren(link);
}

function ring() {
  if (document.hidden) return;
  for (const notification of unread()) {
    if (notification.dataset.url === location.pathname) markRead(notification);
    else if (Number(notification.value) > newest) announce(notification);
    newest = Math.max(newest, Number(notification.value));
  }
}

ring();
document.addEventListener("htmx:afterSettle", ring);
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-read]");
  if (link) markRead(link);
});

// The server's day starts at midnight UTC. Turn it so that it starts at the viewer's.
for (const chart of document.querySelectorAll(".hours")) {
  const timeZone = document.documentElement.dataset.timeZone || undefined;
  const clock = new Intl.DateTimeFormat("en", { hour: "numeric", hourCycle: "h23", timeZone });
  const hourOf = (bar) => Number(clock.format(new Date(bar.querySelector("time").dateTime)));
  chart.append(...[...chart.children].sort((one, other) => hourOf(one) - hourOf(other)));
}
