// Ticks once a second. In a hidden tab Chromium runs the page's own timers only once a minute,
// which is too late for a warning about time. It does not slow a worker's.

setInterval(() => postMessage("tick"), 1000);
