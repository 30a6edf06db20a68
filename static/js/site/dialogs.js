// Dialogs, confirmations and menus, driven by attributes.

import { gettext } from "./i18n.js";

/** Asks, and resolves to true if the member agrees. `action` names the button that agrees. */
export function confirmed(question, action = gettext("Confirm")) {
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("[value=yes]").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

let agreedTo = null;

// Captured, so that the question comes before htmx or anything else acts on the form.
document.addEventListener(
  "submit",
  async (event) => {
    const { target: form, submitter } = event;
    const asker = submitter?.dataset.confirm ? submitter : form;
    if (!asker.dataset.confirm || agreedTo === form) return;
    event.preventDefault();
    event.stopPropagation();
    const action = asker.dataset.confirmAction ?? submitter?.textContent.trim();
    if (!(await confirmed(asker.dataset.confirm, action))) return;
    agreedTo = form;
    form.requestSubmit(submitter);
    agreedTo = null;
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target) || target.closest(".menu-items :is(a, button)")) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector("details.menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
