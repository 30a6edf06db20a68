// What every page runs.

import "./site/bell.js";
import "./site/copying.js";
import "./site/dialogs.js";
import "./site/forms.js";
import "./site/live-updates.js";
import "./site/push.js";
import "./site/tab-title.js";
import "./site/terms.js";
import "./site/times.js";
import "./site/unsent-forms.js";
import { csrfHeader, NOT_SENT } from "./site/posting.js";
import { toast } from "./site/toast.js";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, csrfHeader());
});

// A live region asks again by itself. Anything else was a member's click, and they must hear of it.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target, detail: { xhr } }) => {
    if (target.matches("[data-live]")) return;
    const refusal = new DOMParser()
      .parseFromString(xhr.response, "text/html")
      .querySelector("[data-refusal]");
    toast(refusal?.textContent ?? NOT_SENT, "error");
  });
}

document.querySelector("[data-goes-back]")?.addEventListener("click", () => history.back());
document.getElementById("print")?.addEventListener("click", () => print());
