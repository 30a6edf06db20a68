// A page's side of service-worker.js.

/** The worker's registration, once it is running. */
export async function activeWorker() {
  await navigator.serviceWorker.register("/service-worker.js");
  return navigator.serviceWorker.ready;
}

export function endPushOnSignOut() {
  document.addEventListener("submit", ({ target }) => {
    if (target.matches("[data-signs-out]")) {
      navigator.serviceWorker?.controller?.postMessage("signed-out");
    }
  });
}
