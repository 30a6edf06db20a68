// Shows push messages, and opens the page of a notification that is tapped. It handles no
// requests. The site serves it as /service-worker.js, an address that no release may change.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (start) => start.waitUntil(self.clients.claim()));

self.addEventListener("push", (push) => push.waitUntil(show(push.data.json())));

self.addEventListener("notificationclick", (click) => {
  click.notification.close();
  click.waitUntil(goTo(click.notification.data));
});

// Whoever uses this browser next must not read the member's alerts. The site drops the device when
// the push service next says that it is gone.
self.addEventListener("message", (message) => {
  if (message.data === "signed-out") message.waitUntil(unsubscribe());
});

async function show({ title, body, url, icon, waiting }) {
  const data = new URL(url, self.location.origin).href;
  // A later alert about the same page replaces the earlier one.
  await self.registration.showNotification(title, { body, icon, data, tag: url, renotify: true });
  if (waiting !== undefined) await self.navigator.setAppBadge?.(waiting).catch(() => {});
}

async function goTo(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === url);
  await (tab ? tab.focus() : self.clients.openWindow(url));
}

async function unsubscribe() {
  const subscription = await self.registration.pushManager?.getSubscription();
  await subscription?.unsubscribe();
}
