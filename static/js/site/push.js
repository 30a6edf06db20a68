// A page's side of service-worker.js.

/** The worker's registration, once it is running. */
export async function activeWorker() {
  await navigator.serviceWorker.register("/service-worker.js");
  return navigator.serviceWorker.ready;
}

const tell = (news) => navigator.serviceWorker?.controller?.postMessage(news);

document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-signs-out]")) tell("signed-out");
});

// The site pushes only while a session lasts, so the worker must hear of each new one.
if (navigator.serviceWorker?.controller) {
  const isSignedIn = Boolean(document.querySelector("[data-signs-out]"));
  if (isSignedIn && sessionStorage.wasSignedIn !== "true") tell("signed-in");
  sessionStorage.wasSignedIn = isSignedIn;
}
