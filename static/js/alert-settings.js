// The notification settings: this device's push, its time zone, and installing the site.

import { gettext } from "./site/i18n.js";
import { post } from "./site/posting.js";
import { activeWorker } from "./site/push.js";
import { toast } from "./site/toast.js";

const section = document.getElementById("devices");
const button = document.getElementById("turn-on-push");

async function currentState() {
  if (!window.isSecureContext) return "needs-https";
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
    // Only Safari on an iPhone or iPad has `standalone`. It is true on the home screen.
    return navigator.standalone === false ? "needs-home-screen" : "unsupported";
  }
  if (Notification.permission === "denied") return "blocked";
  const worker = await navigator.serviceWorker.getRegistration("/");
  const subscription = await worker?.pushManager.getSubscription();
  const row = subscription && (await rowOf(subscription));
  if (!row) return "off";
  row.querySelector(".badge").hidden = false;
  return "on";
}

async function rowOf({ endpoint }) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
  return section.querySelector(`[data-digest="${hex.join("")}"]`);
}

async function showState() {
  const state = await currentState().catch(() => "unsupported");
  for (const part of section.querySelectorAll("[data-state]")) {
    part.hidden = part.dataset.state !== state;
  }
}

async function turnOn() {
  // Safari asks the member only if this comes first, while their tap still counts.
  if ((await Notification.requestPermission()) !== "granted") return;
  const { pushManager } = await activeWorker();
  // One that the site does not list has expired, is another member's, or is tied to an old key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: section.dataset.key,
  });
  const { endpoint, keys } = subscription.toJSON();
  const answer = await post(section.dataset.add, new URLSearchParams({ endpoint, ...keys }));
  if (answer.status === 204) await showNewDevice();
  else toast((await answer.json()).message, "error");
}

/** Without a reload, which would lose the choices that are not saved yet. */
async function showNewDevice() {
  const answer = await fetch(location.href);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  section.querySelector("#device-list").replaceWith(page.getElementById("device-list"));
  toast(gettext("Alerts are on for this device."), "success");
}

button.addEventListener("click", async () => {
  button.disabled = true;
  try {
    await turnOn();
  } catch {
    toast(
      gettext("This browser could not turn on alerts. Reload the page and try again."),
      "error",
    );
  }
  button.disabled = false;
  await showState();
});

showState();

if (!document.documentElement.dataset.timeZone) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  document.querySelector("[name=device_time_zone]").value = zone;
  document.getElementById("alerts-zone").textContent = zone;
}

addEventListener("beforeinstallprompt", (offer) => {
  const install = document.getElementById("install");
  install.hidden = false;
  install.querySelector("button").onclick = () => {
    install.hidden = true;
    offer.prompt();
  };
});
