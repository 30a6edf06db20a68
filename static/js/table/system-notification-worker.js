// A phone shows a notification only through a service worker. This one handles no requests.

self.addEventListener("notificationclick", (click) => {
  click.notification.close();
  click.waitUntil(goToTable(click.notification.data));
});

async function goToTable(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === url);
  await (tab ? tab.focus() : self.clients.openWindow(url));
}
